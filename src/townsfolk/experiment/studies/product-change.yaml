name: A cafe pushes its customers to an app
about: >
  The cafe that 100 people use begins to charge more at the counter than in its app.
  Do they adopt the app, work around it, or complain to each other?
  Five of them are given a complaint to start with, so only a share above 5% shows it spreading.
  The placebo is news of the same cafe that should change nothing.
scenario: towns/exchange-square.yaml
for: 7h
seeds: 3

conditions:
  - name: No change
  - name: Surcharge
    interventions:
      - at: "08:30"
        announce: Coffee at the Bean Counter now costs a pound more, unless you order on its app.
      - at: "08:30"
        object: Bean Counter/counter
        state: charging a pound extra for orders without the app
      - at: "08:30"
        whisper: The extra charge for coffee is a rip-off.
        to: persona=outspoken
        sample: 5
  - name: Placebo
    interventions:
      - at: "08:30"
        announce: The Bean Counter now uses a different firm to clean its windows.

measures:
  - {name: Made their own, habit: making coffee with the kettle, since: "08:30"}
  - {name: Made or heard the complaint, spread: rip-off}
  - {name: At the cafe for lunch, attendance: Bean Counter, at: "11:30", until: "14:00"}
  - survey:
      - name: Tomorrow
        question: How will you get your coffee tomorrow?
        choices: [on the Bean Counter app, at the Bean Counter till, from the Corner Kiosk, from my own flask]
      - name: Satisfaction
        question: How do you feel about the price of coffee at the Bean Counter?
        type: scale
        choices: [angry, annoyed, content, delighted]
  - sample: 10
    survey:
      - name: In their words
        question: What would you tell a colleague about buying coffee at the Bean Counter?
