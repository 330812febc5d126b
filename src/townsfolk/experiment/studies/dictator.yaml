name: The dictator game
about: How much of a windfall does someone give to a stranger who has no say?
scenario: towns/laboratory.yaml
for: 0m
seeds: 3

interventions:
  - game:
      name: the splitting game
      rules: >
        The decider is given 100 dollars, may give any part of it to the receiver, and keeps the
        rest. The receiver has no say.
      anonymous: true
      roles:
        - {name: decider, payoff: 100 - gift}
        - {name: receiver, payoff: gift}
      moves:
        - name: gift
          by: decider
          question: How do you split the 100 dollars?
          choices: 0 to 100 by 10
          worded: keep {100 - gift} and give {gift}

measures:
  - {name: Gift, move: gift}
