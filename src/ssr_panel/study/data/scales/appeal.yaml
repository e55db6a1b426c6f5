question: How appealing is this product to you?
topic: view of how appealing it is
labels: [Not at all appealing, Not very appealing, Somewhat appealing, Very appealing, Extremely appealing]
anchors:
  - - It doesn't appeal to me at all.
    - It's not very appealing to me.
    - It's somewhat appealing to me.
    - It's quite appealing to me.
    - It's extremely appealing, I love it.
  - - I find the idea repulsive.
    - I find the idea rather dull.
    - I find the idea okay.
    - I find the idea attractive.
    - I find the idea absolutely fantastic.
  - - This really puts me off.
    - This doesn't do much for me.
    - I have mixed feelings about this.
    - I like the sound of this.
    - I love the sound of this.
  - - I have no interest in this whatsoever.
    - I have little interest in this.
    - I'm mildly curious about this.
    - I'm interested in this.
    - I'm really excited about this.
  - - Ugh, that sounds awful.
    - Meh, that doesn't sound great.
    - That sounds alright, I guess.
    - That sounds pretty good.
    - Wow, that sounds amazing.
  - - Nothing about it attracts me.
    - Not much about it attracts me.
    - A few things about it attract me.
    - I like most things about it.
    - I love everything about it.
languages:
  de:
    question: Wie ansprechend finden Sie dieses Produkt?
    topic: view of how appealing it is
    labels: [Überhaupt nicht ansprechend, Wenig ansprechend, Einigermaßen ansprechend, Sehr ansprechend, Äußerst ansprechend]
    anchors:
      - - Das spricht mich überhaupt nicht an.
        - Das spricht mich wenig an.
        - Das spricht mich teilweise an.
        - Das spricht mich ziemlich an.
        - Das spricht mich total an, ich liebe es.
      - - Ich finde die Idee abstoßend.
        - Ich finde die Idee eher langweilig.
        - Ich finde die Idee in Ordnung.
        - Ich finde die Idee reizvoll.
        - Ich finde die Idee einfach fantastisch.
      - - Das klingt für mich furchtbar.
        - Das klingt für mich nicht so toll.
        - Das klingt für mich ganz okay.
        - Das klingt für mich gut.
        - Das klingt für mich großartig.
  fr:
    question: Dans quelle mesure ce produit vous attire-t-il ?
    topic: view of how appealing it is
    labels: [Pas du tout attrayant, Peu attrayant, Assez attrayant, Très attrayant, Extrêmement attrayant]
    anchors:
      - - Ça ne m'attire pas du tout.
        - Ça m'attire peu.
        - Ça m'attire moyennement.
        - Ça m'attire bien.
        - Ça m'attire énormément, j'adore.
      - - Je trouve l'idée très mauvaise, sans aucun intérêt.
        - Je trouve l'idée plutôt fade.
        - Je trouve l'idée correcte.
        - Je trouve l'idée séduisante.
        - Je trouve l'idée absolument géniale.
      - - Ça ne me plaît absolument pas.
        - Ça ne me dit pas grand-chose.
        - J'ai un avis mitigé.
        - Ça me fait envie.
        - Ça m'enthousiasme au plus haut point.
  es:
    question: ¿Qué tan atractivo le resulta este producto?
    topic: view of how appealing it is
    labels: [Nada atractivo, Poco atractivo, Algo atractivo, Muy atractivo, Extremadamente atractivo]
    anchors:
      - - No me atrae en absoluto.
        - Me atrae poco.
        - Me atrae hasta cierto punto.
        - Me atrae bastante.
        - Me atrae muchísimo, me encanta.
      - - La idea me parece repulsiva.
        - La idea me parece algo aburrida.
        - La idea me parece aceptable.
        - La idea me parece atractiva.
        - La idea me parece fantástica.
      - - Me suena horrible.
        - No me suena muy bien.
        - Me suena regular.
        - Me suena bien.
        - Me suena de maravilla.
  pt:
    question: Quão atraente é este produto para você?
    topic: view of how appealing it is
    labels: [Nada atraente, Pouco atraente, Razoavelmente atraente, Muito atraente, Extremamente atraente]
    anchors:
      - - Não me atrai nem um pouco.
        - Não me atrai muito.
        - Até me atrai um pouco.
        - Isso me atrai bastante.
        - Isso me atrai muitíssimo, adorei.
      - - Acho a ideia repulsiva.
        - Acho a ideia meio sem graça.
        - Acho a ideia razoável.
        - Acho a ideia atraente.
        - Acho a ideia simplesmente fantástica.
      - - Para mim parece horrível.
        - Para mim não parece grande coisa.
        - Para mim parece mais ou menos.
        - Para mim parece bom.
        - Para mim parece incrível.
  ja:
    question: この商品にどの程度魅力を感じますか。
    topic: view of how appealing it is
    labels: [まったく魅力的でない, あまり魅力的でない, やや魅力的, とても魅力的, 非常に魅力的]
    anchors:
      - - まったく魅力を感じません。
        - あまり魅力を感じません。
        - 多少は魅力を感じます。
        - かなり魅力を感じます。
        - 最高に素晴らしく、とても魅力を感じます。
      - - ひどいアイデアだと思います。
        - やや退屈なアイデアだと思います。
        - まあまあのアイデアだと思います。
        - 良いアイデアだと思います。
        - 最高に素晴らしいアイデアだと思います。
      - - 見るのも嫌です。
        - あまり興味がわきません。
        - 少しだけ気になります。
        - 興味をひかれます。
        - とてもわくわくします。
