question: How much do you think you would like this product?
topic: liking of it
labels: [Dislike a lot, Dislike, Neither, Like, Like a lot]
anchors:
  - - I hate it.
    - I don't really like it.
    - I neither like nor dislike it.
    - I like it.
    - I absolutely love it.
  - - I would strongly dislike this.
    - I would somewhat dislike this.
    - I would feel neutral about this.
    - I would quite like this.
    - I would like this very much.
  - - This sounds awful to me.
    - This doesn't sound very good to me.
    - This sounds okay to me.
    - This sounds good to me.
    - This sounds wonderful to me.
  - - I can't stand this kind of thing.
    - I'm not much of a fan of this.
    - I could take it or leave it.
    - I'm a fan of this.
    - I'm a huge fan of this.
  - - I wouldn't enjoy this at all.
    - I probably wouldn't enjoy this much.
    - I might enjoy this a little.
    - I would probably enjoy this.
    - I would really enjoy this a lot.
  - - It's one of the worst I can think of.
    - It's worse than most, and not for me.
    - It's about average for me.
    - It's nicer than most, and it suits me.
    - It's one of my very favorites.
languages:
  de:
    question: Wie gut würde Ihnen dieses Produkt gefallen?
    topic: liking of it
    labels: [Gar nicht, Eher nicht, Teils teils, Gut, Sehr gut]
    anchors:
      - - Ich hasse es.
        - Ich mag es nicht besonders.
        - Es ist mir ziemlich egal.
        - Ich mag es.
        - Ich liebe es über alles.
      - - Das gefällt mir überhaupt nicht.
        - Das gefällt mir eher nicht.
        - Das gefällt mir teilweise.
        - Das gefällt mir gut.
        - Das gefällt mir ausgezeichnet.
      - - Das klingt für mich schrecklich.
        - Das klingt für mich nicht so gut.
        - Das klingt für mich mittelmäßig.
        - Das klingt für mich gut.
        - Das klingt für mich wunderbar.
      - - So etwas kann ich nicht ausstehen.
        - So etwas ist nicht ganz mein Fall.
        - So etwas finde ich in Ordnung.
        - So etwas habe ich gern.
        - Von so etwas bin ich begeistert.
      - - Daran hätte ich gar keine Freude.
        - Daran hätte ich wenig Freude.
        - Daran hätte ich vielleicht etwas Freude.
        - Daran hätte ich Freude.
        - Daran hätte ich riesige Freude.
      - - Für mich gehört es zum Schlechtesten.
        - Für mich ist es unterdurchschnittlich.
        - Für mich ist es Durchschnitt.
        - Für mich ist es besser als die meisten.
        - Für mich gehört es zum Allerbesten.
