use super::super::aseprite;
use super::make::aseprite::*;
use super::{BLUE, CLEAR, GREEN, Pixel, RED, WHITE, frames, refusal};

fn flatten(file: &[u8]) -> Vec<Vec<Pixel>> {
    frames(&aseprite(file).unwrap())
}

/// One frame of one row.
fn row(width: i32, chunks: &[Vec<u8>]) -> Vec<Pixel> {
    flatten(&rgba([width, 1], &[frame(100, chunks)])).remove(0)
}

#[test]
fn hidden_layers_hidden_groups_and_references_are_left_out() {
    let layers = [
        Layer { flags: HIDDEN, ..GROUP },
        Layer { level: 1, ..GROUP },
        Layer { level: 2, ..IMAGE },
        Layer { flags: HIDDEN, ..IMAGE },
        Layer { flags: VISIBLE | REFERENCE, ..IMAGE },
        GROUP,
        Layer { level: 1, ..IMAGE },
    ];
    let cels = [cel(2, 0, &[RED]), cel(3, 1, &[RED]), cel(4, 2, &[RED]), cel(6, 3, &[GREEN])];
    assert_eq!(row(4, &[&layers.map(layer)[..], &cels].concat()), [CLEAR, CLEAR, CLEAR, GREEN]);
}

#[test]
fn a_linked_cel_repeats_an_earlier_one() {
    let file = [
        frame(100, &[layer(IMAGE), cel(0, 1, &[RED])]),
        frame(100, &[]),
        frame(100, &[linked_cel(0, 1, 0)]),
    ];
    assert_eq!(flatten(&rgba([2, 1], &file)), [[CLEAR, RED], [CLEAR; 2], [CLEAR, RED]]);
}

#[test]
fn a_cel_is_cut_at_the_edges_of_the_canvas() {
    assert_eq!(row(2, &[layer(IMAGE), cel(0, -1, &[RED, GREEN, BLUE, WHITE])]), [GREEN, BLUE]);
}

#[test]
fn a_z_index_moves_a_cel_past_other_layers() {
    let top =
        |z| row(1, &[layer(IMAGE), layer(IMAGE), moved_cel(0, 0, z, &[RED]), cel(1, 0, &[BLUE])]);
    assert_eq!([top(0), top(1)], [[BLUE], [RED]]);
}

#[test]
fn layers_have_an_opacity_and_a_blend_mode() {
    let mix = |top| {
        let cels = [cel(0, 0, &[[200, 100, 0, 255]]), cel(1, 0, &[[51, 255, 100, 255]])];
        row(1, &[layer(IMAGE), layer(top), cels[0].clone(), cels[1].clone()])[0]
    };
    assert_eq!(mix(Layer { opacity: 51, ..IMAGE }), [171, 131, 20, 255]);
    for (name, mode, expected) in [
        ("multiply", 1, [40, 100, 0, 255]),
        ("screen", 2, [211, 255, 100, 255]),
        ("darken", 4, [51, 100, 0, 255]),
        ("lighten", 5, [200, 255, 100, 255]),
        ("difference", 10, [149, 155, 100, 255]),
        ("addition", 16, [251, 255, 100, 255]),
        ("subtract", 17, [149, 0, 0, 255]),
    ] {
        assert_eq!(mix(Layer { mode, ..IMAGE }), expected, "{name}");
    }
}

#[test]
fn a_group_has_an_opacity_only_where_the_file_says_so() {
    let (group, member) = (Layer { opacity: 128, ..GROUP }, Layer { level: 1, ..IMAGE });
    let chunks =
        [layer(group), layer(member), layer(member), cel(1, 0, &[RED]), cel(2, 0, &[BLUE])];
    let pixel = |composes| flatten(&file([1, 1], 32, composes, &[frame(100, &chunks)]))[0][0];
    assert_eq!([pixel(false), pixel(true)], [BLUE, [0, 0, 255, 128]]);
}

#[test]
fn tiles_are_placed_and_flipped() {
    let tile = |tile| {
        let set = tileset([RED, GREEN, BLUE, WHITE]);
        let chunks = [set, layer(TILEMAP), tilemap_cel(0, &[0, tile])];
        flatten(&rgba([4, 2], &[frame(100, &chunks)])).remove(0)
    };
    let beside_nothing = |[a, b, c, d]: [Pixel; 4]| [CLEAR, CLEAR, a, b, CLEAR, CLEAR, c, d];
    assert_eq!(tile(1), beside_nothing([RED, GREEN, BLUE, WHITE]));
    assert_eq!(tile(1 | FLIP_X), beside_nothing([GREEN, RED, WHITE, BLUE]));
    assert_eq!(tile(1 | FLIP_Y), beside_nothing([BLUE, WHITE, RED, GREEN]));
    assert_eq!(tile(1 | TRANSPOSE), beside_nothing([RED, BLUE, GREEN, WHITE]));
    assert_eq!(tile(1 | TRANSPOSE | FLIP_X), beside_nothing([BLUE, RED, WHITE, GREEN]));
}

#[test]
fn the_clear_index_has_its_colour_only_in_the_background() {
    let indexed = |flags| {
        let chunks =
            [palette(&[RED, BLUE]), layer(Layer { flags, ..IMAGE }), cel(0, 0, &[[0], [1]])];
        flatten(&file([2, 1], 8, false, &[frame(100, &chunks)]))
    };
    assert_eq!(indexed(VISIBLE), [[CLEAR, BLUE]]);
    assert_eq!(indexed(VISIBLE | BACKGROUND), [[RED, BLUE]]);
}

#[test]
fn an_embedded_colour_profile_changes_no_pixel() {
    let chunks = [colour_profile(b"an ICC profile"), layer(IMAGE), cel(0, 0, &[[9, 80, 200, 255]])];
    assert_eq!(row(1, &chunks), [[9, 80, 200, 255]]);
}

#[test]
fn tags_and_durations_are_kept() {
    let tags = tags(&[("idle", [0, 0, 0]), ("läuft", [1, 2, 2]), ("too long", [1, 9, 1])]);
    let file = rgba([1, 1], &[frame(40, &[tags]), frame(250, &[]), frame(0, &[])]);
    let animation = aseprite(&file).unwrap();
    assert_eq!(animation.millis, [40, 250, 100]);
    let tags = animation.tags.iter().map(|it| (&*it.name, it.from, it.to, &*it.direction));
    assert_eq!(
        Vec::from_iter(tags),
        [("idle", 0, 0, "forward"), ("läuft", 1, 2, "pingpong"), ("too long", 1, 2, "reverse")]
    );
}

#[test]
fn groups_may_nest_only_so_deep() {
    let nested = |depth| {
        let groups = (0..depth).map(|level| layer(Layer { level, ..GROUP }));
        let inmost = [layer(Layer { level: depth, ..IMAGE }), cel(depth, 0, &[RED])];
        file([1, 1], 32, true, &[frame(100, &Vec::from_iter(groups.chain(inmost)))])
    };
    assert_eq!(flatten(&nested(64)), [[RED]]);
    assert_eq!(refusal(aseprite(&nested(65))), "its layer Art is inside more than 64 groups");
}

#[test]
fn the_pixel_limit_is_applied_before_any_pixel_is_read() {
    let message = "its 2 frames of 8192x8192 are past the limit of 67108864 pixels";
    assert_eq!(refusal(aseprite(&rgba([8192, 8192], &[vec![], vec![]]))), message);
}
