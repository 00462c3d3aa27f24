name: Report from a console
description: Tell us what happened on a PS2 or in an emulator, whether it worked or not
labels: [console]
body:
  - type: textarea
    id: photograph
    attributes:
      label: Photograph of "Test this console"
      description: >
        Press SELECT in the menu, and choose Test this console, near the end of the list. Press cross, and then the
        buttons that the screen asks for. Drag a photograph of the last screen here. If the test stops early, or the
        menu does not start, photograph the screen that stays.
    validations:
      required: true
  - type: input
    id: console
    attributes:
      label: Console or emulator
      description: The model on the console's label, or the emulator and its version
      placeholder: SCPH-39004
    validations:
      required: true
  - type: input
    id: start
    attributes:
      label: How the menu and the game were started
      placeholder: FreeMcBoot 1.966, then OPL 1.1.0 from USB
    validations:
      required: true
  - type: textarea
    id: game
    attributes:
      label: Game, cheats and what happened
      description: Give the game's serial and the codes that were on. Do not attach a game or a BIOS.
