//! Stepping, dialling and typing a value.

use ps2cheat_list::{Dial, NumberKind, NumberRange, Pick, Steps, Towards};

/// From -1.50 to 20.00 in steps of 0.25.
const QUARTERS: NumberRange = NumberRange {
    kind: NumberKind::Float { decimals: 2 },
    first: -150,
    step: 25,
    last: Pick(86),
    default: None,
};

#[test]
fn a_map_goes_round_and_skips_what_does_not_fit_and_a_range_stops() {
    let fits = |pick| pick != Pick(2);
    for (is_map, towards, expected) in [
        (true, Towards::Last, [1, 3, 3, 4, 0]),
        (true, Towards::First, [4, 0, 1, 1, 3]),
        (false, Towards::Last, [1, 1, 3, 4, 4]),
        (false, Towards::First, [0, 0, 1, 3, 3]),
    ] {
        let steps = Steps { last: Pick(4), is_map };
        assert_eq!([0, 1, 2, 3, 4].map(|from| steps.after(Pick(from), towards, fits).0), expected);
    }
}

#[test]
fn a_dial_stays_within_the_widest_range() {
    let range = NumberRange { step: 1, last: Pick(u32::MAX), ..QUARTERS };
    let mut dial = Dial::new(range, Pick(7));
    for _ in 0..20 {
        dial.enlarge_steps();
        dial.step(Towards::Last);
    }
    assert_eq!((dial.pick, dial.step_size()), (range.last, 1_000_000_000));
    for _ in 0..5 {
        dial.step(Towards::First);
    }
    assert_eq!(dial.pick, Pick(0));
}

#[test]
fn every_label_is_read_back() {
    assert_eq!(QUARTERS.describe(), "-1.50 to 20.00 in steps of 0.25");
    for pick in (0..=QUARTERS.last.0).map(Pick) {
        assert_eq!(QUARTERS.find(&QUARTERS.label(pick)), Some(pick));
    }
}

#[test]
fn a_typed_number_must_be_one_of_its_range() {
    let read = |text| QUARTERS.find(text).map(|pick| QUARTERS.number(pick));
    for (text, hundredths) in
        [("2", 200), ("2.", 200), ("-.5", -50), ("1.2500", 125), ("0x10", 1600)]
    {
        assert_eq!(read(text), Some(hundredths), "{text}");
    }
    for text in ["", "-", ".", ".-5", "1.3", "1.251", "-1.75", "20.25", "1-", "0x", &"9".repeat(40)]
    {
        assert_eq!(read(text), None, "{text}");
    }
    let integers = NumberRange { kind: NumberKind::Integer, step: 1, last: Pick(200), ..QUARTERS };
    assert_eq!(
        ["0.0", ".0", "0.5"].map(|text| integers.find(text)),
        [Some(Pick(150)), Some(Pick(150)), None]
    );
}
