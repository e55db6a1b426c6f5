question: How satisfied are you with this?
topic: satisfaction
labels: [Very dissatisfied, Dissatisfied, Neither, Satisfied, Very satisfied]
# These answer a question such as "Anything to add?", and say nothing of satisfaction.
uninformative: [No, Nope, Yes, Not really, Not sure]
anchors:
  - - I'm very dissatisfied with it.
    - I'm somewhat dissatisfied with it.
    - I'm neither satisfied nor dissatisfied with it.
    - I'm satisfied with it.
    - I'm extremely satisfied with it.
  - - It was far worse than I expected.
    - It fell short of what I expected.
    - It was about what I expected, nothing special.
    - It did well and met my expectations.
    - It was far better than I could have hoped.
  - - Horrible experience, I want my money back.
    - Not great, I was let down.
    - It was alright, but it could be better.
    - Pretty good overall, I liked it.
    - Amazing experience, I love it, thank you!
  - - The worst I have ever had, I hated it.
    - Below average, I didn't like it much.
    - Average, I liked some of it but not all.
    - Better than average, I liked most of it.
    - The best I have ever had, I loved all of it.
  - - I'm very unhappy, there was nothing good about it.
    - I'm not very happy, though parts of it were okay.
    - I'm fairly happy, but I wish some things were better.
    - I'm happy with it, apart from one small thing.
    - I couldn't be happier, there is nothing I would change.
  - - It was dreadful and I regret choosing it.
    - It was mediocre and I wasn't impressed.
    - I would like more options and less waiting.
    - I only have one small suggestion.
    - Keep it up, there is nothing to improve.
languages:
  de:
    question: Wie zufrieden sind Sie damit?
    topic: satisfaction
    labels: [Sehr unzufrieden, Unzufrieden, Teils teils, Zufrieden, Sehr zufrieden]
    anchors:
      - - Ich bin sehr unzufrieden damit.
        - Ich bin eher unzufrieden damit.
        - Ich bin nur teilweise zufrieden damit.
        - Ich bin zufrieden damit.
        - Ich bin vollkommen begeistert davon.
      - - Ich fand es furchtbar.
        - Ich fand es nicht so gut.
        - Ich fand es mittelmäßig.
        - Ich fand es gut.
        - Ich fand es hervorragend.
      - - Es war viel schlechter, als ich erwartet hatte.
        - Es hat mich etwas enttäuscht.
        - Es war ganz in Ordnung, ungefähr wie erwartet.
        - Es hat meine Erwartungen gut erfüllt.
        - Es war großartig, viel besser als erwartet.
      - - Eine schreckliche Erfahrung, ich hasse es.
        - Nicht so toll, einiges hat mich gestört.
        - Manches war gut, manches nicht.
        - Insgesamt gut, es hat mir gefallen.
        - Alles war perfekt, ich liebe es.
      - - Schrecklich, ich würde es niemandem empfehlen.
        - Ich würde es nicht noch einmal wählen.
        - Vielleicht würde ich es wieder wählen.
        - Ich würde es gern wieder wählen.
        - Ich empfehle es allen wärmstens.
      - - Das Schlechteste, was ich je hatte.
        - Für mich unter dem Durchschnitt.
        - Für mich Durchschnitt, es ginge besser.
        - Für mich besser als der Durchschnitt.
        - Das Beste, was ich je hatte.
