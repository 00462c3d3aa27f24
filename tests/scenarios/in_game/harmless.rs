use anyhow::Result;
use testbed::emulator::*;
use testbed::mailbox::scene::*;
use testbed::scene::Scene;
#[test]
fn habits() -> Result<()> {
    let t = std::time::Instant::now();
    let mut scene = Scene::start_plain(|c| Console { opengl: std::env::var("GL").is_ok(), ..c })?;
    println!("{:?}", t.elapsed());
    for habit in Habit::ALL {
        if std::env::var("H").is_ok_and(|h| !h.contains(&format!("{habit:?}"))) { continue; }
        scene.play(Video::Ntsc, habit)?;
        let mut o = vec![];
        for _ in 0..2 {
            let outcome = scene.visit(OPENING)?;
            if outcome.is_none() { scene.close_panel()?; }
            scene.wait_frames(3)?;
            o.push((outcome, scene.read(VISIT_LENGTH)?));
        }
        let r = scene.compare_with_unpaused();
        println!("{habit:?} {o:?} {:?} unpaused odd {} frames {} {:?}", r.map_err(|e| e.to_string()), scene.read(ODD_FRAMES)?, scene.read(RESULTS)?, t.elapsed());
    }
    Ok(())
}
