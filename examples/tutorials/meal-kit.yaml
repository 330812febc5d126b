stimulus: For £30 a week, a box at your door holds the ingredients and recipes for three quick dinners.
remember: true
questions:
  - {name: buy, question: "Would you subscribe?", type: scale, choices: [no, probably not, probably, yes]}
  - {name: why, question: "You said {buy}. What is your main reason?"}
