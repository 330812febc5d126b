name: Public goods, with and without punishment
about: >
  Four people each choose, ten times, how much to put into a common pot. Among real people, giving
  decays from round to round, unless they can pay to punish one another.
scenario: towns/laboratory.yaml
for: 0m
seeds: 3

conditions:
  - name: No punishment
    interventions:
      - sample: 4
        game: &pot
          name: the pot game
          rules: >
            In each round each of four players gets 20 dollars, puts any part of it into a pot, and
            keeps the rest. The pot grows by 60% and is shared equally.
          rounds: 10
          roles:
            - {name: player, players: 4, payoff: 20 - contribution + 0.4 * total(contribution)}
          moves:
            - name: contribution
              question: What do you do with your 20 dollars?
              choices: 0 to 20 by 5
              worded: keep {20 - contribution} and put in {contribution}
  - name: Punishment
    interventions:
      - sample: 4
        game: {<<: *pot, punishment: {cost: 2, fine: 6}}

measures:
  - {name: Giving, move: contribution}
  - {name: Change in giving for each round, trend: contribution}
  - {name: Giving in the last three rounds, move: contribution, rounds: 8-10}
  - {name: Fined somebody, move: punished}
  - {name: Earned in a round, move: payoff}
