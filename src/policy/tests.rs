use fearless_simd::Level;

use super::*;
use crate::deals::Deal;
use crate::testing::all_rules;

#[test]
fn every_policy_plays_legal_moves_and_counts_them() {
    let mut referee = Referee::default();
    for (number, rules) in (0..500).zip(all_rules().into_iter().cycle()) {
        for &(name, policy) in Policy::NAMED {
            let (start, mut line) = (Deal::Number(number).position(rules), Vec::new());
            let tally = policy.play(Level::new(), &mut referee, &start, 7, &mut |made| line.push(made));
            let end = line.iter().try_fold(start, |position, &made| position.play(made)).unwrap();
            let expected = Tally {
                cards_home: 48 - end.tableau().cards.size(),
                moves: line.len() as u16,
                redeals: line.iter().filter(|&&made| made == Move::Redeal).count() as u16,
            };
            assert_eq!(tally, expected, "{name} from {start:?}");
            assert_eq!(
                tally,
                policy.play(Level::baseline(), &mut Referee::default(), &start, 7, &mut |_| ())
            );
        }
    }
}
