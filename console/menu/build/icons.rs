//! The icons, each as the distance from a point to its edge: negative inside.

/// Pixels right of and below an icon's middle.
type Point = [f32; 2];
type IconShape = fn(Point) -> f32;

/// Each icon's name, side and shape.
pub const ICONS: [(&str, usize, IconShape); 28] = [
    ("ROUND", 12, |p| disc(p, 6.0)),
    ("BUTTON", 22, |p| disc(p, 10.5)),
    ("CROSS", 16, |[x, y]| stroke([x.abs(), y.abs()], &[[0.0, 0.0], [4.4, 4.4]])),
    ("CIRCLE", 16, |p| outline(disc(p, 5.2))),
    ("SQUARE", 16, |p| outline(block(p, [4.6, 4.6], 0.3))),
    ("TRIANGLE", 16, |[x, y]| stroke([x.abs(), y], &[[0.0, -5.8], [5.4, 3.6], [0.0, 3.6]])),
    ("UP", 16, |[x, y]| arrow([x, y])),
    ("DOWN", 16, |[x, y]| arrow([x, -y])),
    ("LEFT", 16, |[x, y]| arrow([y, x])),
    ("RIGHT", 16, |[x, y]| arrow([y, -x])),
    ("BOX", 18, |p| outline(block(p, [7.0, 7.0], 3.0))),
    ("FULL_BOX", 18, |p| block(p, [8.0, 8.0], 4.0)),
    ("TICK", 18, |p| stroke(p, &[[-4.2, 0.2], [-1.3, 3.3], [4.3, -3.4]]) - 0.3),
    ("RING", 18, |p| outline(disc(p, 7.2))),
    ("DOT", 18, |p| disc(p, 4.2)),
    ("PLUS", 18, |[x, y]| {
        stroke([x.abs().max(y.abs()), x.abs().min(y.abs())], &[[0.0, 0.0], [6.0, 0.0]])
    }),
    ("BARRED", 18, |p| outline(disc(p, 7.0)).min(stroke(p, &[[-4.6, 4.6], [4.6, -4.6]]))),
    ("WARNING", 20, |[x, y]| {
        let mark = stroke([x, y], &[[0.0, -2.8], [0.0, 1.2]]).min(disc([x, y - 5.0], 1.3));
        (y - 8.0).max(0.87 * x.abs() - 0.5 * y - 4.3).max(-mark)
    }),
    ("LENS", 20, |[x, y]| {
        outline(disc([x + 2.0, y + 2.0], 5.2)).min(stroke([x, y], &[[2.4, 2.4], [7.0, 7.0]]))
    }),
    ("CLOCK", 18, |p| {
        outline(disc(p, 7.2)).min(stroke(p, &[[0.0, -3.8], [0.0, 0.4], [3.0, 2.0]]) + 0.2)
    }),
    ("DISC", 18, |p| disc(p, 8.4).max(-disc(p, 1.6)).max(-outline(disc(p, 3.8)) - 0.5)),
    ("FOLDER", 20, |[x, y]| {
        block([x, y - 1.0], [8.5, 5.5], 1.5).min(block([x + 4.5, y + 4.0], [4.0, 3.0], 1.5))
    }),
    ("PROGRAM", 20, |p| block(p, [8.0, 8.0], 3.0).max(-arrow([p[1], 0.8 - p[0]]))),
    ("CARD", 20, |[x, y]| {
        block([x, y], [6.5, 8.5], 1.5).max(-block([x, y - 3.5], [4.0, 2.5], 0.5))
    }),
    ("POWER", 20, |[x, y]| {
        let ring = outline(disc([x, y - 0.5], 6.6)).max(-block([x, y + 6.0], [3.6, 4.0], 0.0));
        ring.min(stroke([x, y], &[[0.0, -7.5], [0.0, -0.5]]))
    }),
    ("PENCIL", 20, |[x, y]| {
        let along = (x - y) * 0.707;
        let across = (x + y).abs() * 0.707;
        (across - 2.8)
            .max(along - 9.0)
            .max(0.85 * across - 0.5 * along - 5.0)
            .max(0.6 - (along - 5.2).abs())
    }),
    ("SLIDERS", 20, |[x, y]| {
        let [x, y] = [x * y.signum(), y.abs() - 4.0];
        stroke([x, y], &[[-7.0, 0.0], [7.0, 0.0]]).min(disc([x - 2.8, y], 3.0))
    }),
    ("LOGO", 72, |[x, y]| {
        let tick = stroke([x, y], &[[-17.0, 1.0], [-5.0, 13.5], [17.5, -13.5]]) - 4.0;
        block([x, y], [34.0, 34.0], 16.0).max(-tick)
    }),
];

/// The opacities of a shape, row by row.
pub fn render(side: usize, shape: IconShape) -> Vec<u8> {
    let centred = |index: usize| index as f32 + 0.5 - side as f32 / 2.0;
    let opacity = |at: usize| (0.5 - shape([centred(at % side), centred(at / side)])) * 255.0;
    (0..side * side).map(|at| opacity(at) as u8).collect()
}

fn disc([x, y]: Point, radius: f32) -> f32 {
    x.hypot(y) - radius
}

fn block([x, y]: Point, [half_width, half_height]: Point, corner: f32) -> f32 {
    let x = x.abs() - half_width + corner;
    let y = y.abs() - half_height + corner;
    x.max(0.0).hypot(y.max(0.0)) + x.max(y).min(0.0) - corner
}

/// Two pixels wide, so that both fields of an interlaced picture show it.
fn outline(distance: f32) -> f32 {
    distance.abs() - 1.0
}

fn stroke([x, y]: Point, corners: &[Point]) -> f32 {
    let to_segment = |ends: &[Point]| {
        let [x, y] = [x - ends[0][0], y - ends[0][1]];
        let [dx, dy] = [ends[1][0] - ends[0][0], ends[1][1] - ends[0][1]];
        let along = ((x * dx + y * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0);
        (x - along * dx).hypot(y - along * dy)
    };
    outline(corners.windows(2).map(to_segment).fold(f32::MAX, f32::min))
}

fn arrow([x, y]: Point) -> f32 {
    (y - 3.5).max(0.82 * x.abs() - 0.57 * y - 2.7)
}
