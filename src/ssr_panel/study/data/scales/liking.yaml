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
  fr:
    question: Dans quelle mesure pensez-vous que ce produit vous plairait ?
    topic: liking of it
    labels: [Pas du tout, Pas vraiment, Moyennement, Assez, Beaucoup]
    anchors:
      - - Je déteste.
        - Je n'aime pas trop.
        - Ça m'est égal.
        - J'aime bien.
        - J'adore vraiment.
      - - Ça me déplairait fortement.
        - Ça ne me plairait pas beaucoup.
        - Ça me plairait moyennement.
        - Ça me plairait bien.
        - Ça me plairait énormément.
      - - Ça me paraît horrible.
        - Ça ne me paraît pas très bon.
        - Ça me paraît correct, sans plus.
        - Ça me paraît bien.
        - Ça me paraît merveilleux.
  es:
    question: ¿Cuánto cree que le gustaría este producto?
    topic: liking of it
    labels: [Me disgusta mucho, Me disgusta, Ni me gusta ni me disgusta, Me gusta, Me gusta mucho]
    anchors:
      - - Lo detesto.
        - No me gusta mucho.
        - Ni me gusta ni me disgusta.
        - Me gusta.
        - Me encanta.
      - - No lo disfrutaría en absoluto.
        - Lo disfrutaría poco.
        - Quizá lo disfrutaría algo.
        - Lo disfrutaría bastante.
        - Lo disfrutaría muchísimo.
      - - Me parece horrible.
        - No me parece muy bueno.
        - Me parece regular.
        - Me parece bueno.
        - Me parece maravilloso.
  pt:
    question: Quanto você acha que gostaria deste produto?
    topic: liking of it
    labels: [Não gosto nada, Não gosto, Indiferente, Gosto, Gosto muito]
    anchors:
      - - Eu detesto.
        - Eu não gosto muito.
        - Eu não gosto nem desgosto.
        - Eu gosto.
        - Eu simplesmente adoro.
      - - Isso não me agradaria nem um pouco.
        - Isso não me agradaria muito.
        - Isso talvez me agradasse um pouco.
        - Isso me agradaria.
        - Isso me agradaria muitíssimo.
      - - Acho horrível.
        - Não acho muito bom.
        - Acho mais ou menos.
        - Acho bom.
        - Acho maravilhoso.
  ja:
    question: この商品をどの程度気に入ると思いますか。
    topic: liking of it
    labels: [とても嫌い, 嫌い, どちらともいえない, 好き, とても好き]
    anchors:
      - - 大嫌いです。
        - あまり好きではありません。
        - 好きでも嫌いでもありません。
        - 好きです。
        - 本当に大好きです。
      - - まったく気に入らないと思います。
        - あまり気に入らないと思います。
        - 気に入るかどうかは半々です。
        - 気に入ると思います。
        - ものすごく気に入ると思います。
      - - 私には最悪に思えます。
        - 私にはいまひとつに思えます。
        - 私には普通に思えます。
        - 私には良さそうに思えます。
        - 私には最高に思えます。
