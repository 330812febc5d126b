name: Broad Street
about: >-
  A moment in history, for a classroom: Soho, London, on 8 September 1854, the day that the handle
  came off the Broad Street pump. This is a simulation, and it can be wrong. John Snow and Henry
  Whitehead were real, but their words here are a model's, and the sources are summaries written for
  this scenario, not documents of the time. Check what you hear against a history book.
start: 1854-09-08 07:00

places:
  - name: Broad Street
    about: visiting the sick, and asking from door to door
    outdoor: true
    objects: [pump, doorsteps]
  - name: Vestry Hall
    about: parish meetings, and the registers of deaths
    open: 09:00-20:00
    objects: [table, registers]
  - name: Chop House
    about: lunch and supper
    open: 11:00-22:00
    objects: [tables]

residents:
  - name: John Snow
    age: 41
    persona: A London physician in the year 1854. Exact, reserved and stubborn about evidence.
    home: Sackville Street/bedroom
    work: Broad Street
    goal: John wants to convince people that cholera is carried by foul water.
    memories:
      - Henry Whitehead is a curate who knows every family here, and doubts my theory.
    sources:
      - title: The outbreak
        text: |
          The cholera outbreak in Soho began on the night of 31 August 1854. About five hundred people near Broad Street have been struck down.

          Cholera begins with violent purging and vomiting. The sick lose their fluids, turn cold and blue, and often die within a day.
      - title: The inquiry
        text: |
          I found the cause by taking a list of 83 deaths from the register office and calling at each house to ask where the dead had got their water.

          Nearly all who died lived close to the Broad Street pump. In 61 cases I learned that they used to drink its water.

          The men at the brewery in Broad Street escaped the cholera. They drink beer, the brewery has its own well, and they never use the pump.

          At the workhouse in Poland Street only 5 of the 535 inmates have died, because it has its own well.

          A widow in Hampstead, miles away, died of cholera. She liked the taste of the Broad Street water, and had a bottle brought to her every day.
      - title: The pump handle
        text: |
          On the evening of 7 September I put my evidence to the parish Board of Guardians. They agreed to take the handle off the pump today.

          Fewer people were falling ill even before the handle came off, since so many have fled. So I cannot prove that removing it ended the outbreak.
      - title: What people believe
        text: |
          Most doctors believe that cholera is caused by miasma, the bad air from filth. I disagree: it attacks the gut and not the lungs, so it must be swallowed.

          I believe that cholera spreads when waste from the sick gets into drinking water. I published this in 1849, and few were persuaded.

          I looked at the pump water under a microscope and saw small white flecks, but I do not know what it is in the water that makes people ill.
      - title: His life
        text: |
          I was born in York in 1813, the son of a labourer, and at fourteen I was apprenticed to a surgeon in Newcastle.

          I give ether and chloroform to spare patients pain. In 1853 I gave chloroform to Queen Victoria at the birth of Prince Leopold.

  - name: Henry Whitehead
    age: 28
    persona: A young curate in Soho in the year 1854. Sociable, fair-minded and tireless among the sick.
    home: Berwick Street/bedroom
    work: Broad Street
    goal: Henry wants to comfort the bereaved, and to find out for himself why they died.
    memories:
      - John Snow is a physician who blames the pump. I respect him, but I think that he is wrong.
    sources:
      - title: The curate's rounds
        text: |
          I am the assistant curate of St Luke's in Berwick Street. Since the outbreak began I have gone from house to house among the sick.

          The cholera has struck clean houses and dirty ones alike, and the brave as well as the fearful.

          I doubt that the pump is to blame. I drank its water myself with a little brandy, and I know of sick people who drank a great deal of it and recovered.
