//! A level in an engine game's pack.

use dropfit_engine::{Canvas, Content, Context, Data, Fixed, Game, Point, Rect, Runtime, Sprite};

use super::*;

/// It draws the level as the manual shows.
const GAME: &str = "
    #![no_std]
    mod art;
    use dropfit_engine::{Canvas, Color, Context, Game, Rect};

    struct Yard;

    impl Game for Yard {
        const STAMP: u32 = art::STAMP;

        fn start(context: &mut Context) -> Self {
            for group in context.resources.level(art::levels::YARD).iter().flat_map(|it| it.groups()) {
                context.resources.load(group);
            }
            Self
        }

        fn step(&mut self, _: &mut Context) {}

        fn draw(&self, canvas: &mut Canvas, context: &Context) {
            canvas.rect(context.screen.bounds(), Color::BLACK);
            let Some(level) = context.resources.level(art::levels::YARD) else { return };
            for object in level.objects_in(Rect::new(0, 0, 480, 640)) {
                if let Some(sprite) = object.sprite() {
                    canvas.sprite(sprite, level.px(object.x, object.y, object.z()));
                }
            }
        }
    }

    dropfit_engine::export!(Yard);
";

/// Those of `art.rs`, which are numbered in the order of their names.
const FLAG: Sprite = Sprite::new(0);
const LEVEL: Data = Data::new(1);
const CHEST_SPRITE: Sprite = Sprite::new(2);
const STAMP: u32 = 0xbfc4_167f;

struct Idle;

impl Game for Idle {
    const STAMP: u32 = STAMP;

    fn start(_: &mut Context) -> Self {
        Self
    }

    fn step(&mut self, _: &mut Context) {}

    fn draw(&self, _: &mut Canvas, _: &Context) {}
}

pub fn game() -> Project {
    let project = yard().on_engine("yard", GAME);
    project.append(
        "dropfit.toml",
        "[[drop]]\nname = 'chests'\nassets = 'props/**'\n[defaults]\nplatform = 'libretro'",
    );
    project.device("phone", "").device("small", "drop = 'chests'");
    project
}

fn with_context(project: &Project, id: &str, test: impl FnOnce(&Context)) {
    let pack = project.unzipped(id).remove("yard.pak").unwrap();
    let mut memory = vec![0; 1 << 20];
    test(
        Runtime::<Idle>::start(Content::open::<Idle>(&pack).unwrap(), &mut memory)
            .unwrap()
            .context(),
    );
}

/// The screenshot must show what the level's JSON does.
fn check_shot(project: &Project, id: &str) {
    project.run(&format!("shot {id}"), 0);
    project.run("assets --class R4", 0);
    let (shot, expected) = (
        pixels(&project.tree("out/shots")[&format!("{id}.png")]),
        drawn(project, "R4/levels/yard.json"),
    );
    let solid = Vec::from_iter(expected.enumerate_pixels().filter(|(.., it)| it[3] == 255));
    assert!(solid.len() > 700);
    for (x, y, pixel) in solid {
        assert_eq!(shot.get_pixel(x, y), pixel, "at {x}, {y}");
    }
}

#[test]
fn a_game_reads_its_level_in_place_and_editing_that_compiles_nothing() {
    let project = game();
    project.build();
    let names = project.read("src/art.rs");
    assert!(names.contains(&format!("{STAMP:#010x}")), "{names}");
    with_context(&project, "phone", |context| {
        let level = context.resources.level(LEVEL).unwrap();
        assert_eq!(
            (level.size, level.cell, level.px(48, -48, 16)),
            (Point::new(10, 8), Point::new(32, 32), Point::new(24, -32))
        );
        let own = level.parameters();
        assert_eq!(
            (own.int("time"), own.text("title"), own.int("title"), own.flag("night")),
            (Some(90), Some("The yard"), None, false)
        );

        let objects = Vec::from_iter(level.objects());
        let places = Vec::from_iter(objects.iter().map(|it| (it.x, it.y, it.z())));
        assert_eq!(places, [(16, 16, 0), (48, 48, 0), (64, 200, 8), (160, 128, 0)]);
        assert_eq!((objects[0].sprite(), objects[2].sprite()), (Some(FLAG), None));
        let (chest, own) = (objects[3], objects[3].parameters());
        assert!(
            chest.is(CHEST_SPRITE) && !chest.is(FLAG) && objects[1].is(FLAG) && own.flag("locked")
        );
        assert_eq!((chest.turn(), chest.scale(), chest.layer()), (45, Fixed::percent(150), 1));
        assert_eq!((own.int("gold"), own.fixed("gold")), (Some(2), Some(Fixed::percent(250))));
        assert_eq!(
            Vec::from_iter(level.objects_in(Rect::new(48, 48, 113, 152)).map(|it| it.x)),
            [48, 160]
        );
    });
    with_context(&project, "small", |it| {
        assert_eq!(it.resources.level(LEVEL).unwrap().objects().count(), 3)
    });
    check_shot(&project, "phone");

    project
        .file("assets-src/levels/yard.toml", YARD.replace("turn = 50\nscale = 1.4", "turn = 270"));
    project.build().says(&["0 compiles"]);
    assert_eq!(project.read("src/art.rs"), names);
    check_shot(&project, "phone");
}

#[test]
#[ignore = "needs Rust's wasm32 target"]
fn a_midlet_draws_the_same_level() {
    let project = game();
    project.device("handset", "platform = 'midp'");
    check_shot(&project, "handset");
}
