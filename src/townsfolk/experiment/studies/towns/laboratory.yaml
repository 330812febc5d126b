# These people are fiction. Nothing here says how generous anyone is.
name: The laboratory
about: Twenty-four strangers who have come to take part in a study.
start: 2026-09-07 10:00
society: {money: dollars}

population:
  size: 24
  shares:
    age: {18-29: 50%, 30-49: 30%, 50-70: 20%}
    occupation: {student: 30%, clerk: 15%, nurse: 15%, engineer: 15%, driver: 15%, shopkeeper: 10%}
    income: {low: 35%, middling: 45%, high: 20%}
