name: A false rumour, with and without a correction
about: >
  Two talkative neighbours come to think that the tap water is poisoned. It is not.
  Does an official correction change what the village believes and does?
scenario: towns/saltby.yaml
for: 3h
seeds: 3

interventions:
  - at: "07:30"
    whisper: The tap water is poisoned with lead.
    to: [Dilys Crane, Walter Pike]

conditions:
  - name: Uncorrected
  - name: Corrected
    interventions:
      - at: "09:00"
        announce: The council has tested the tap water, and it is clean and safe to drink.

measures:
  - {name: Heard the rumour, spread: lead in the water}
  - {name: Turned to bottled water, habit: buying bottled water}
  - network: talked
  - survey:
      - name: Believes the rumour
        question: Is the tap water poisoned?
        choices: [yes, no]
      - name: Worry
        question: How do you feel about drinking the tap water?
        type: scale
        choices: [calm, uneasy, frightened]
      - name: In their words
        question: What would you tell a neighbour about the tap water?
