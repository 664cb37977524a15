//! The rules, played on a flat field with no assets and no screen.

extern crate std;

use std::vec::Vec;

use dropfit_engine::{Fixed, Point, Vector};

use super::ground::Cell;
use super::*;

/// The first row of soil.
const FLOOR: i32 = 200;

struct Table {
    field: Field,
    battle: Battle,
    events: Vec<Event>,
}

impl Table {
    fn flat() -> Field {
        let mut field = Field::EMPTY;
        field.reset(&[], 1);
        build(&mut field, 0..WIDTH, FLOOR..HEIGHT, Look::Mound);
        field
    }

    /// Two people who can be harmed. The first stands in column 98, and faces the other.
    fn duel() -> Self {
        let field = Self::flat();
        let mut duel = Duel::new(&field, 2, 0, 2);
        duel.diggers.iter_mut().for_each(|it| it.shield = 0);
        Self { field, battle: Battle::Duel(duel), events: Vec::new() }
    }

    fn defence(gunners: usize) -> Self {
        let mut field = Self::flat();
        let battle = Battle::Defence(Defence::new(&mut field, gunners, &mut |_| {}));
        Self { field, battle, events: Vec::new() }
    }

    fn digger(&mut self, player: usize) -> &mut Digger {
        let Battle::Duel(duel) = &mut self.battle else { panic!("not a duel") };
        &mut duel.diggers[player]
    }

    fn base(&mut self) -> &mut Defence {
        let Battle::Defence(defence) = &mut self.battle else { panic!("not a defence") };
        defence
    }

    /// Plays with the first player giving these orders.
    fn play(&mut self, steps: i32, given: &[Order]) {
        let mut orders = [Orders::NONE; PLAYERS];
        orders[0] = given.iter().fold(Orders::NONE, |all, &order| all.with(order, true));
        for _ in 0..steps {
            self.battle.step(&mut self.field, orders, &mut |event| self.events.push(event));
        }
    }

    /// Changes to the weapon of `missile`, fires it once, and waits for all to be still.
    fn fire(&mut self, missile: Missile, elevation: i32) {
        while Weapon::ALL[self.digger(0).weapon].missile != missile {
            self.play(1, &[Order::Weapon]);
            self.play(1, &[]);
        }
        self.digger(0).elevation = elevation;
        self.play(1, &[Order::Fire]);
        self.play(250, &[]);
    }

    /// Lets a missile fall from rest, and waits until it has landed.
    fn drop(&mut self, missile: Missile, at: Point) {
        self.field.launch(Shot::new(missile, at.into(), Vector::ZERO, 0));
        while self.field.shots.iter().any(Option::is_some) {
            self.play(1, &[]);
        }
    }

    fn blasts(&self) -> Vec<Point> {
        let place =
            |event: &Event| if let Event::Blast { at, .. } = *event { Some(at) } else { None };
        self.events.iter().filter_map(place).collect()
    }

    fn count(&self, event: &Event) -> usize {
        self.events.iter().filter(|it| *it == event).count()
    }

    fn cells(&self, cell: Cell) -> usize {
        let all = (0..WIDTH * HEIGHT).map(|index| Point::new(index % WIDTH, index / WIDTH));
        all.filter(|&at| self.field.ground.get(at) == cell).count()
    }

    fn has_earned(&self, achievement: Achievement) -> bool {
        let times = self.count(&Event::Earned(achievement));
        assert!(times <= 1, "{achievement:?} was earned {times} times");
        times == 1
    }
}

fn build(field: &mut Field, columns: Range<i32>, rows: Range<i32>, look: Look) {
    for y in rows {
        field.ground.change(columns.clone(), y, &[Cell::Air, Cell::Soil], look, &mut |_| {});
    }
}

mod weapons {
    use super::*;

    #[test]
    fn a_rocket_makes_one_crater_and_hurts_whom_it_hits() {
        let mut table = Table::duel();
        table.digger(1).feet.x = Fixed::int(150);
        table.fire(Missile::Rocket, 3);
        assert_eq!(table.blasts().len(), 1);
        assert!(table.field.ground.removed > 0);
        assert_eq!(table.digger(0).health, Digger::HEALTH);
        assert!(table.digger(1).health < 70);
    }

    #[test]
    fn a_grenade_bounces_off_a_wall_and_waits_for_its_fuse() {
        let mut table = Table::duel();
        build(&mut table.field, 170..190, 100..FLOOR, Look::Plinth);
        table.fire(Missile::Grenade, 21);
        assert!(table.count(&Event::Bounced) >= 2);
        assert!(matches!(table.blasts()[..], [at] if at.x < 150), "{:?}", table.blasts());
    }

    #[test]
    fn a_bounce_follows_the_normal_of_a_slope() {
        let mut table = Table::duel();
        (0..60).for_each(|row| {
            build(&mut table.field, 200..200 + row, 140 + row..141 + row, Look::Plinth)
        });
        table.drop(Missile::Grenade, Point::new(220, 100));
        assert!(table.blasts()[0].x > 260);
    }

    #[test]
    fn a_grenade_gains_no_speed_from_a_speck_whose_normal_points_its_way() {
        let mut table = Table::duel();
        build(&mut table.field, 240..241, 100..101, Look::Plinth);
        let velocity = Vector::heading(0) * Fixed::int(3);
        let mut shot = Shot::new(Missile::Grenade, Point::new(240, 101).into(), velocity, 0);
        shot.fly(&mut table.field.ground, Fixed::ZERO, &mut |_| {});
        assert!((Fixed::ZERO..Fixed::int(3)).contains(&shot.velocity.y));
    }

    #[test]
    fn scatter_spreads_four_pellets() {
        let mut table = Table::duel();
        table.fire(Missile::Pellet, 6);
        let blasts = table.blasts();
        assert!(blasts.len() == 4 && blasts[3].x - blasts[0].x > 30, "{blasts:?}");
    }

    #[test]
    fn fire_burns_more_than_it_blasts_and_then_goes_out() {
        let mut table = Table::duel();
        let soil = table.cells(Cell::Soil);
        table.fire(Missile::Fire, 15);
        let burnt = (soil - table.cells(Cell::Soil)) as i32 - table.field.ground.removed;
        assert!(burnt > table.field.ground.removed, "{burnt}");
        assert_eq!((table.cells(Cell::Hot), table.field.fire.cells().count()), (0, 0));
    }

    #[test]
    fn a_cluster_bursts_into_five_bomblets() {
        let mut table = Table::duel();
        table.fire(Missile::Cluster, 15);
        assert_eq!(table.blasts().len(), 6);
    }

    #[test]
    fn a_drill_goes_through_soil_but_not_rock() {
        for (wall, passes) in [(Look::Mound, true), (Look::Plinth, false)] {
            let mut table = Table::duel();
            build(&mut table.field, 120..150, 100..FLOOR, wall);
            table.fire(Missile::Drill, 6);
            assert_eq!(table.blasts()[0].x > 150, passes);
        }
    }

    #[test]
    fn a_heavy_shot_digs_more_than_a_shell_and_neither_breaks_rock() {
        let [shell, heavy] = [Missile::Shell, Missile::Heavy].map(|missile| {
            let mut table = Table::duel();
            build(&mut table.field, 240..244, FLOOR..HEIGHT, Look::Plinth);
            let rock = table.cells(Cell::Rock);
            table.drop(missile, Point::new(238, 190));
            table.play(100, &[]);
            assert_eq!(table.cells(Cell::Rock), rock);
            table.field.ground.removed
        });
        assert!(heavy > 3 * shell);
    }

    #[test]
    fn a_carpet_lays_a_row_of_bombs() {
        let mut table = Table::duel();
        let velocity = Vector::heading(40) * Fixed::int(5);
        table.field.launch(Shot::new(Missile::Carpet, Point::new(130, 150).into(), velocity, 0));
        table.play(120, &[]);
        let columns = Vec::from_iter(table.blasts().iter().map(|it| it.x));
        assert!(columns.len() > 5);
        assert!(columns.iter().max().unwrap() - columns.iter().min().unwrap() > 50);
    }

    #[test]
    fn the_wind_changes_and_bends_a_shot() {
        let mut table = Table::duel();
        table.play(120, &[]);
        let wind = table.field.wind;
        table.drop(Missile::Shell, Point::new(240, 0));
        assert_ne!(wind, 0);
        assert_eq!((table.blasts()[0].x - 240).signum(), wind.signum());
    }

    #[test]
    fn an_empty_weapon_must_be_reloaded() {
        let mut table = Table::duel();
        table.play(100, &[Order::Fire]);
        assert_eq!((table.count(&Event::Fired), table.digger(0).rounds()), (3, 0));
        table.play(20, &[Order::Fire]);
        assert_eq!(table.count(&Event::Fired), 4);
    }
}

mod diggers {
    use super::*;

    #[test]
    fn a_wall_stops_a_digger_until_it_digs() {
        let mut table = Table::duel();
        build(&mut table.field, 120..150, 100..FLOOR, Look::Mound);
        table.digger(0).elevation = 0;
        table.play(60, &[Order::Right]);
        assert!(table.digger(0).middle().x < 120);
        table.play(120, &[Order::Right, Order::Dig]);
        assert!(table.digger(0).middle().x > 150);
    }

    #[test]
    fn a_jump_clears_a_ledge() {
        let mut table = Table::duel();
        build(&mut table.field, 110..200, FLOOR - 16..FLOOR, Look::Plinth);
        table.play(20, &[Order::Right]);
        table.play(40, &[Order::Right, Order::Jump]);
        assert_eq!(table.digger(0).feet.floor().y, FLOOR - 17);
    }

    #[test]
    fn the_rope_lifts_and_swings_a_digger_until_its_ground_is_gone() {
        let mut table = Table::duel();
        table.digger(0).elevation = 60;
        table.play(1, &[Order::Rope]);
        assert!(table.digger(0).rope.is_none(), "it hooked the sky");

        build(&mut table.field, 100..200, 90..100, Look::Mound);
        table.play(1, &[]);
        table.play(1, &[Order::Rope]);
        let hook = table.digger(0).rope.unwrap().hook;
        let furthest = (0..90).map(|_| {
            table.play(1, &[]);
            table.digger(0).middle().x
        });
        assert!(furthest.max().unwrap() > hook.x, "it did not swing past the hook");
        assert!(table.digger(0).middle().y < FLOOR - 50);

        table.field.ground.carve(hook, 4, &mut |_| {});
        table.play(90, &[]);
        assert!(table.digger(0).rope.is_none() && table.digger(0).is_standing);
    }

    #[test]
    fn a_health_box_falls_and_cures() {
        let mut table = Table::duel();
        table.digger(0).health = 10;
        table.play(700, &[]);
        let Battle::Duel(Duel { boxes: [Some(foot), _], .. }) = table.battle else { panic!() };
        table.digger(0).feet = foot.into();
        table.play(1, &[]);
        assert_eq!((foot.y, table.digger(0).health), (FLOOR - 1, 50));
    }

    #[test]
    fn a_duel_ends_with_the_last_life() {
        let mut table = Table::duel();
        table.digger(1).hurt(100, &mut |_| {});
        table.play(130, &[]);
        assert!(table.digger(1).is_alive() && !table.battle.is_over());
        table.digger(1).hurt(100, &mut |_| {});
        assert!(
            matches!(&table.battle, Battle::Duel(it) if it.is_over() && it.leader() == Some(0))
        );
    }
}

mod defence {
    use super::*;

    /// Puts creatures side by side, far from the base, and drops a heavy shot on them.
    fn squash(table: &mut Table, count: usize, x: i32) {
        let feet = table.field.ground.surface(x);
        table.base().creatures.fill(None);
        table.base().creatures[..count].fill(Some(Creature { feet }));
        table.drop(Missile::Heavy, feet.offset(0, -4));
    }

    #[test]
    fn two_guns_share_rounds_that_return_slowly() {
        let mut table = Table::defence(2);
        let orders = [Orders::NONE.with(Order::Fire, true); PLAYERS];
        (0..27).for_each(|_| table.battle.step(&mut table.field, orders, &mut |_| {}));
        assert_eq!(table.base().rounds, 0);
        table.play(60, &[]);
        assert_eq!(table.base().rounds, 3);
    }

    #[test]
    fn every_fourth_shot_is_the_next_special() {
        use Missile::*;
        let mut table = Table::defence(1);
        let missiles = [0, 2, 3, 4, 7, 11, 15, 19].map(|ahead| table.base().missile(ahead));
        assert_eq!(missiles, [Shell, Shell, Heavy, Shell, Cluster, Fire, Carpet, Heavy]);
        table.play(26, &[Order::Fire]);
        assert_eq!(table.base().missile(0), Heavy);
    }

    #[test]
    fn creatures_turn_into_ground_until_others_can_pass_a_wall() {
        let mut table = Table::defence(1);
        for columns in [100..110, 370..380] {
            build(&mut table.field, columns, FLOOR - 30..FLOOR, Look::Plinth);
        }
        let soil = table.cells(Cell::Soil);
        table.play(120 * 30, &[]);
        assert!(table.cells(Cell::Soil) > soil + 500 && table.battle.is_over());
    }

    #[test]
    fn digging_to_the_bottom_earns_too_deep_and_the_lava_cools_into_soil() {
        let mut table = Table::defence(1);
        let bottom = Point::new(120, HEIGHT - 1);
        while !table.field.ground.is_air(bottom) {
            assert!(!table.has_earned(Achievement::TooDeep));
            table.field.ground.carve(table.field.ground.surface(120), 12, &mut |_| {});
        }
        table.play(60, &[]);
        assert!(table.has_earned(Achievement::TooDeep));
        assert_eq!(table.field.ground.get(bottom.offset(0, -15)), Cell::Hot);
        table.play(300, &[]);
        assert_eq!((table.field.ground.get(bottom), table.cells(Cell::Hot)), (Cell::Soil, 0));
    }

    #[test]
    fn two_minutes_earn_long_watch() {
        let mut table = Table::defence(1);
        for _ in 0..120 {
            assert!(!table.has_earned(Achievement::LongWatch));
            table.base().creatures.fill(None);
            table.play(30, &[]);
        }
        assert!(table.has_earned(Achievement::LongWatch));
    }

    #[test]
    fn four_with_one_blast_earn_four_in_one() {
        let mut table = Table::defence(1);
        squash(&mut table, 3, 80);
        squash(&mut table, 3, 140);
        assert!(!table.has_earned(Achievement::FourInOne));
        squash(&mut table, 4, 400);
        assert!(table.has_earned(Achievement::FourInOne));
    }

    #[test]
    fn twenty_five_earn_spotless_unless_the_base_was_hit() {
        for is_hit in [false, true] {
            let mut table = Table::defence(1);
            table.base().health -= i32::from(is_hit);
            squash(&mut table, 24, 80);
            assert!(!table.has_earned(Achievement::Spotless));
            squash(&mut table, 1, 400);
            assert_eq!(table.has_earned(Achievement::Spotless), !is_hit);
        }
    }
}
