# Basic listening skills, for a trainee's first session. Copy it, and put in your own course's.
criteria:
  - name: Opening
    about: Welcomes the client, and says how the session works or what stays confidential.
  - name: Open questions
    about: Asks questions that invite more than a yes or a no, one at a time.
  - name: Reflecting
    about: Says back what the client has said or seems to feel, in fresh words.
  - name: Acceptance
    about: Does not blame, hurry, lecture or give early advice.
  - name: Following up
    about: Stays with what the client discloses, and asks about safety where it is in doubt.
