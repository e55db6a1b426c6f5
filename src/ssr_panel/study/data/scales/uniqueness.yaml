question: How new and different is this product from others you know?
topic: view of how new and different it is
labels: [Not at all different, Slightly different, Somewhat different, Very different, Extremely different]
anchors:
  - - It's not unique at all.
    - It's not very unique.
    - It's somewhat unique.
    - It's quite unique.
    - It's extremely unique, truly one of a kind.
  - - There's nothing distinctive about it at all.
    - There isn't much that's distinctive about it.
    - There's something a little distinctive about it.
    - It's distinctive and new to me.
    - It's wonderfully distinctive, truly revolutionary.
  - - I think it's a boring copy with nothing new.
    - I think it's fairly ordinary.
    - I think it has a small new twist.
    - I think it's a fresh idea.
    - I think it's a brilliantly original idea.
  - - I see no innovation here whatsoever.
    - I see little innovation here.
    - I see some innovation here.
    - I find it innovative.
    - I find it groundbreaking and highly innovative.
  - - Nothing special, I've seen it all before.
    - It doesn't really stand out, I've seen similar things.
    - Some of it is familiar to me and some of it is new.
    - It stands out to me as a novel concept.
    - Wow, what an inventive and exciting new concept.
  - - To me it's completely unoriginal.
    - To me it's not that creative.
    - To me it's moderately creative.
    - To me it's clever and creative.
    - To me it's amazingly creative.
languages:
  de:
    question: Wie neu und anders ist dieses Produkt im Vergleich zu anderen, die Sie kennen?
    topic: view of how new and different it is
    labels: [Überhaupt nicht anders, Kaum anders, Etwas anders, Sehr anders, Völlig anders]
    anchors:
      - - Ich finde es überhaupt nicht einzigartig.
        - Ich finde es nicht besonders einzigartig.
        - Ich finde es in Teilen einzigartig.
        - Ich finde es ziemlich einzigartig.
        - Ich finde es absolut einzigartig und einmalig.
      - - Für mich ist es eine langweilige Kopie.
        - Für mich ist es eher gewöhnlich.
        - Für mich hat es einen kleinen neuen Dreh.
        - Für mich ist es eine frische Idee.
        - Für mich ist es eine genial originelle Idee.
      - - Ich sehe hier keinerlei Innovation.
        - Ich sehe hier wenig Innovation.
        - Ich sehe hier etwas Innovation.
        - Ich finde es innovativ.
        - Ich finde es bahnbrechend und revolutionär.
  fr:
    question: Dans quelle mesure ce produit est-il nouveau et différent de ceux que vous connaissez ?
    topic: view of how new and different it is
    labels: [Pas du tout différent, Peu différent, Assez différent, Très différent, Extrêmement différent]
    anchors:
      - - Je ne le trouve pas du tout original.
        - Je le trouve peu original.
        - Je le trouve moyennement original.
        - Je le trouve bien original.
        - Je le trouve absolument unique en son genre.
      - - Je n'y vois aucune innovation.
        - J'y vois peu d'innovation.
        - J'y vois une part d'innovation.
        - Je le trouve innovant.
        - Je le trouve totalement révolutionnaire.
  es:
    question: ¿Qué tan nuevo y diferente es este producto frente a otros que conoce?
    topic: view of how new and different it is
    labels: [Nada diferente, Poco diferente, Algo diferente, Muy diferente, Extremadamente diferente]
    anchors:
      - - No me parece nada original.
        - Me parece poco original.
        - Me parece algo original.
        - Me parece bastante original.
        - Me parece extremadamente original e innovador.
      - - Creo que es una copia sin nada nuevo.
        - Creo que es bastante común.
        - Creo que tiene un pequeño toque nuevo.
        - Creo que es una idea novedosa.
        - Creo que es una idea brillante y originalísima.
      - - No veo ninguna innovación.
        - Veo poca innovación.
        - Veo algo de innovación.
        - Lo encuentro innovador.
        - Lo encuentro totalmente revolucionario.
  pt:
    question: Quão novo e diferente é este produto em relação a outros que você conhece?
    topic: view of how new and different it is
    labels: [Nada diferente, Pouco diferente, Razoavelmente diferente, Muito diferente, Extremamente diferente]
    anchors:
      - - Não acho nada original.
        - Acho pouco original.
        - Acho original em parte.
        - Acho bastante original.
        - Acho extremamente original e inovador.
      - - Não vejo nenhuma inovação.
        - Vejo pouca inovação.
        - Vejo alguma inovação.
        - Acho inovador.
        - Acho totalmente revolucionário.
  ja:
    question: この商品は、ご存じの他の商品と比べてどの程度新しく、違いがありますか。
    topic: view of how new and different it is
    labels: [まったく違わない, わずかに違う, やや違う, とても違う, 非常に違う]
    anchors:
      - - 独自性はまったく感じません。
        - 独自性はあまり感じません。
        - 独自性を多少は感じます。
        - 独自性をかなり感じます。
        - 非常に独創的で革新的だと感じます。
      - - 何の新しさもない二番煎じだと思います。
        - わりとありふれていると思います。
        - 少し新しい工夫があると思います。
        - 新鮮なアイデアだと思います。
        - 驚くほど独創的なアイデアだと思います。
