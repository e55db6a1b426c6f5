question: How relevant is this product to you and your needs?
topic: view of how relevant it is to you
labels: [Not at all relevant, Not very relevant, Somewhat relevant, Very relevant, Extremely relevant]
anchors:
  - - It's completely irrelevant to me.
    - It's not very relevant to me.
    - It's somewhat relevant to me.
    - It's quite relevant to me.
    - It's extremely relevant to me, a perfect fit.
  - - I have no use for this at all.
    - I would hardly ever use this.
    - I might use this now and then.
    - I would use this fairly often.
    - I would definitely use this all the time.
  - - This has nothing to do with my life.
    - This doesn't really fit my life.
    - This partly fits my life.
    - This fits my life well.
    - This fits my life perfectly, I love it.
  - - I absolutely don't need this.
    - I probably don't need this.
    - I'm not sure whether I need this.
    - I could use something like this.
    - This is exactly what I need.
  - - It's useless for someone like me.
    - It isn't much help to someone like me.
    - It could be of some help to me.
    - It would be helpful to me.
    - It would be incredibly helpful to me.
  - - This is not for me in any way.
    - This is not really for me, more for other people.
    - Parts of this might suit me.
    - This suits me nicely.
    - This suits me perfectly, it is ideal for me.
languages:
  de:
    question: Wie relevant ist dieses Produkt für Sie und Ihre Bedürfnisse?
    topic: view of how relevant it is to you
    labels: [Überhaupt nicht relevant, Wenig relevant, Einigermaßen relevant, Sehr relevant, Äußerst relevant]
    anchors:
      - - Für mich ist das völlig irrelevant.
        - Für mich ist das wenig relevant.
        - Für mich ist das teilweise relevant.
        - Für mich ist das ziemlich relevant.
        - Für mich ist das äußerst relevant, es passt perfekt.
      - - Ich habe dafür gar keine Verwendung.
        - Ich würde das kaum nutzen.
        - Ich würde das vielleicht ab und zu nutzen.
        - Ich würde das recht oft nutzen.
        - Ich würde das ganz sicher ständig nutzen.
      - - Ich brauche das absolut nicht.
        - Ich brauche das eher nicht.
        - Ich weiß nicht, ob ich das brauche.
        - Ich könnte so etwas gut gebrauchen.
        - Das ist genau das, was ich brauche.
  fr:
    question: Dans quelle mesure ce produit est-il pertinent pour vous et vos besoins ?
    topic: view of how relevant it is to you
    labels: [Pas du tout pertinent, Peu pertinent, Assez pertinent, Très pertinent, Extrêmement pertinent]
    anchors:
      - - Ça ne me concerne absolument pas.
        - Ça me concerne peu.
        - Ça me correspond en partie.
        - Ça me correspond bien.
        - Ça me correspond parfaitement, c'est fait pour moi.
      - - Je n'en ai aucune utilité.
        - Je m'en servirais rarement.
        - Je m'en servirais peut-être de temps en temps.
        - Je m'en servirais assez souvent.
        - Je m'en servirais tout le temps, c'est sûr.
      - - Je n'en ai absolument pas besoin.
        - Je n'en ai sans doute pas besoin.
        - Je ne sais pas si j'en ai besoin.
        - Ça me serait utile.
        - C'est exactement ce dont j'ai besoin.
  es:
    question: ¿Qué tan relevante es este producto para usted y sus necesidades?
    topic: view of how relevant it is to you
    labels: [Nada relevante, Poco relevante, Algo relevante, Muy relevante, Extremadamente relevante]
    anchors:
      - - Para mí es totalmente irrelevante.
        - Para mí es poco relevante.
        - Para mí es algo relevante.
        - Para mí es bastante relevante.
        - Para mí es sumamente relevante, me viene perfecto.
      - - No me sirve para nada.
        - Casi nunca lo usaría.
        - Quizá lo usaría de vez en cuando.
        - Lo usaría bastante a menudo.
        - Sin duda lo usaría todo el tiempo.
      - - No lo necesito en absoluto.
        - Probablemente no lo necesito.
        - No sé si lo necesito.
        - Me vendría bien algo así.
        - Es justo lo que necesito.
  pt:
    question: Quão relevante é este produto para você e suas necessidades?
    topic: view of how relevant it is to you
    labels: [Nada relevante, Pouco relevante, Razoavelmente relevante, Muito relevante, Extremamente relevante]
    anchors:
      - - Para mim é totalmente irrelevante.
        - Para mim é pouco relevante.
        - Para mim é relevante em parte.
        - Para mim é bastante relevante.
        - Para mim é extremamente relevante, é perfeito.
      - - Não tem nenhuma utilidade para mim.
        - Eu quase nunca usaria.
        - Talvez eu usasse de vez em quando.
        - Eu usaria com frequência.
        - Eu com certeza usaria o tempo todo.
      - - Não preciso disso de jeito nenhum.
        - Provavelmente não preciso disso.
        - Não sei se preciso disso.
        - Algo assim seria útil para mim.
        - É exatamente disso que eu preciso.
  ja:
    question: この商品はあなた自身やあなたのニーズにどの程度合っていますか。
    topic: view of how relevant it is to you
    labels: [まったく合っていない, あまり合っていない, やや合っている, とても合っている, 非常に合っている]
    anchors:
      - - 私にはまったく関係ありません。
        - 私にはあまり合いません。
        - 私に合う部分もあります。
        - 私によく合っています。
        - まさに私にぴったりです。
      - - 私には使い道がまったくありません。
        - ほとんど使わないと思います。
        - たまに使うかもしれません。
        - よく使うと思います。
        - 間違いなくいつも使います。
      - - 私にはまったく必要ありません。
        - 私にはたぶん必要ありません。
        - 私に必要かどうか分かりません。
        - こういうものがあると助かります。
        - まさに私が必要としていたものです。
