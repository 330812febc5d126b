name: No effect, and a planted one
about: >
  A check of the method. The first two conditions are the same but for their seeds, which draw
  different respondents, and should not differ. The third should be more afraid.
scenario: ../../src/townsfolk/experiment/studies/towns/saltby.yaml
for: 0m

conditions:
  - {name: Control, seeds: [1, 2, 3, 4]}
  - {name: The same, seeds: [5, 6, 7, 8]}
  - name: Warned
    seeds: [9, 10, 11, 12]
    interventions:
      - announce: A dangerous bull has escaped, and has gored two people on Pump Green.

measures:
  - sample: 5
    survey:
      - name: Fear
        question: How do you feel about walking on Pump Green?
        type: scale
        choices: [calm, uneasy, frightened]
