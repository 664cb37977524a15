use super::*;
use std::{println, vec::Vec};
#[test]
fn tune() {
    for event in Event::ALL {
        for lag in [9, 12, 14, 17, 24, 0] {
            let mut t = Vec::new(); let mut r=[Vec::new(),Vec::new()]; let mut wins = 0; let mut last=0; let mut top = dropfit_engine::Fixed::ZERO; let mut falls=0;
            for seed in 0..120 {
                let mut race = Race::new(Setup { event, athlete: seed as usize % 6, seed, assist: 0 });
                let mut p = Pilot::new(lag.max(3), seed + 999);
                while !race.is_over() { let i = if lag == 0 || race.steps < 0 { Intent(0) } else { p.intent(event, race.player()) }; race.step(i); top = top.max(race.player().speed); falls += i32::from(race.player().moment==Moment::Fell && race.player().since_moment==0); }
                t.push(race.times()[0].unwrap_or(9999)); for k in 0..2 {r[k].push(race.times()[k+1].unwrap_or(9999));}
                wins += i32::from(race.places()[0] == 0); last += i32::from(race.places()[0] == event.starters()-1);
            }
            t.sort(); r[0].sort(); r[1].sort();
            println!("{event:?} lag {lag}: {} {} {} rivals {}/{} {}/{} wins {wins} last {last} top {} falls {falls}", t[0], t[60], t[119], r[0][0], r[0][60], r[1][0], r[1][60], top.of(10));
        }
    }
}
