name: The ultimatum game
about: >
  How much does someone offer to a stranger who can turn it down, and what is the least that the
  stranger will take? The responder says so before seeing the offer.
scenario: towns/laboratory.yaml
for: 0m
seeds: 3

interventions:
  - game:
      name: the offer game
      rules: >
        The proposer is given 100 dollars and offers a part of it to the responder. If the responder
        accepts, the proposer keeps the rest. If not, both get nothing.
      anonymous: true
      roles:
        - {name: proposer, payoff: 100 - offer if offer >= least else 0}
        - {name: responder, payoff: offer if offer >= least else 0}
      moves:
        - name: offer
          by: proposer
          question: What split do you propose?
          choices: 0 to 100 by 10
          worded: keep {100 - offer} and offer {offer}
        - name: least
          by: responder
          question: What is the lowest offer that you would accept?
          choices: 0 to 100 by 10

measures:
  - {name: Offer, move: offer}
  - {name: Least accepted, move: least}
  - {name: Earned, move: payoff}
