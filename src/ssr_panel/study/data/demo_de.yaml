title: Drei Zahnpasta-Konzepte
language: de
concepts:
  - name: Sanftweiß
    text: Eine Zahnpasta, die in sieben Tagen sanft aufhellt. {price} für 75 ml.
    prices: ["2,49 €", "3,49 €"]  # in quotes, since a comma also separates a list's items
  - name: Hafenbrise
    text: Eine Zahnpasta mit Heringsgeschmack, die lange nach Fisch stinkt. 12,90 € für 50 ml.
panel:
  size: 8  # use about 200 for a decision
  # Round figures for illustration, not a census. Replace them with those of your market.
  shares:
    age: {18-29: 16, 30-44: 23, 45-59: 25, 60+: 36}
    gender: {woman: 51, man: 49}
    region: {Norddeutschland: 16, Westdeutschland: 35, Süddeutschland: 30, Ostdeutschland: 19}
    income: {"1.800 € im Monat": 30, "3.200 € im Monat": 45, "5.500 € im Monat": 25}
prompt:
  system: |-
    Du nimmst an einer Verbraucherumfrage teil. Alter: {age}. Geschlecht: {gender}. Wohnort: {region}. Haushaltseinkommen: {income}.

    Antworte ehrlich und kurz, so wie diese Person es täte.
  user: |-
    Produkt: {concept}

    {question}

    Sag in einem Satz in der Ich-Form, ob du es kaufen würdest.
max_tokens: 80
# The default model runs on this machine, and its German is weak. With OPENAI_API_KEY set:
# model: openai:gpt-6-luna
