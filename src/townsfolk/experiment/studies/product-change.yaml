name: A cafe pushes its customers to an app
about: >
  Just before lunch, the cafe that 30 people use begins to charge more at the counter than in its app.
  Do they adopt the app, go elsewhere, or complain to each other?
  Two of them are given a complaint to start with, so only a share above 7% shows it spreading.
  The placebo is news of the same cafe that should change nothing.
scenario: towns/exchange-square.yaml
for: 130m
seeds: 3

conditions:
  - name: No change
  - name: Surcharge
    interventions:
      - at: "11:45"
        announce: Coffee at the Bean Counter now costs a pound more, unless you order on its app.
      - at: "11:45"
        whisper: The extra charge for coffee is a rip-off.
        to: persona=outspoken
        sample: 2
  - name: Placebo
    interventions:
      - at: "11:45"
        announce: The Bean Counter now uses a different firm to clean its windows.

measures:
  - {name: Decided to go elsewhere, decided: go elsewhere}
  - {name: At the cafe for lunch, attendance: Bean Counter, at: "12:00", until: "12:55"}
  - {name: Made or heard the complaint, spread: rip-off}
  - survey:
      - name: Tomorrow
        question: How will you get your coffee tomorrow?
        choices: [on the Bean Counter app, at the Bean Counter till, from the Corner Kiosk, from my own flask]
      - name: Satisfaction
        question: How do you feel about the price of coffee at the Bean Counter?
        type: scale
        choices: [angry, annoyed, content, delighted]
  - sample: 3
    survey:
      - name: In their words
        question: What would you tell a colleague about buying coffee at the Bean Counter?
