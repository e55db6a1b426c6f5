question: How do you feel about the value for money of this product?
topic: view of its value for money
labels: [Very poor value, Poor value, Average value, Good value, Very good value]
weighs_price: true
anchors:
  - - I think it's terrible value for money.
    - I think it's rather poor value for money.
    - I think it's average value for money.
    - I think it's good value for money.
    - I think it's excellent value for money.
  - - It's a total rip-off to me.
    - It's a bit overpriced to me.
    - The price seems okay to me.
    - It's a good deal to me.
    - It's an amazing bargain to me.
  - - I would never pay that much.
    - I'd be reluctant to pay that much.
    - I might pay that price.
    - I'd be willing to pay that price.
    - I'd be delighted to pay that price.
  - - For me it would be a complete waste of money.
    - For me it's not quite worth the money.
    - For me it's just about worth the money.
    - For me it's well worth the money.
    - For me it's worth every penny and more.
  - - I find the price outrageous.
    - I find it too expensive.
    - I find it neither cheap nor expensive.
    - I find it reasonably priced.
    - I find the price fantastic.
  - - I'd get nothing for my money.
    - I wouldn't get much for my money.
    - I'd get about what I pay for.
    - I'd get a good amount for my money.
    - I'd get a wonderful amount for my money.
languages:
  de:
    question: Wie beurteilen Sie das Preis-Leistungs-Verhältnis dieses Produkts?
    topic: view of its value for money
    labels: [Sehr schlecht, Schlecht, Durchschnittlich, Gut, Sehr gut]
    anchors:
      - - Ich finde das Preis-Leistungs-Verhältnis miserabel.
        - Ich finde das Preis-Leistungs-Verhältnis eher schlecht.
        - Ich finde das Preis-Leistungs-Verhältnis durchschnittlich.
        - Ich finde das Preis-Leistungs-Verhältnis gut.
        - Ich finde das Preis-Leistungs-Verhältnis hervorragend.
      - - Für mich ist das viel zu teuer und schlecht.
        - Für mich ist das etwas überteuert.
        - Für mich geht der Preis in Ordnung.
        - Für mich ist das ein gutes Angebot.
        - Für mich ist das ein fantastisches Schnäppchen.
      - - Für mich wäre das reine Geldverschwendung.
        - Mir ist es das Geld nicht ganz wert.
        - Mir ist es das Geld gerade so wert.
        - Mir ist es das Geld durchaus wert.
        - Mir ist es jeden Cent wert und noch mehr.
  fr:
    question: Que pensez-vous du rapport qualité-prix de ce produit ?
    topic: view of its value for money
    labels: [Très mauvais, Mauvais, Moyen, Bon, Très bon]
    anchors:
      - - Je trouve le rapport qualité-prix lamentable.
        - Je trouve le rapport qualité-prix plutôt mauvais.
        - Je trouve le rapport qualité-prix moyen.
        - Je trouve le rapport qualité-prix bon.
        - Je trouve le rapport qualité-prix excellent.
      - - Pour moi, c'est du vol.
        - Pour moi, c'est un peu trop cher.
        - Pour moi, le prix est correct.
        - Pour moi, c'est une bonne affaire.
        - Pour moi, c'est une excellente affaire.
      - - Je ne paierais jamais une telle somme.
        - J'aurais du mal à payer ce prix.
        - Je paierais peut-être ce prix.
        - Je paierais volontiers ce prix.
        - Je paierais ce prix avec joie, ça vaut bien plus.
  es:
    question: ¿Qué opina de la relación calidad-precio de este producto?
    topic: view of its value for money
    labels: [Muy mala, Mala, Regular, Buena, Muy buena]
    anchors:
      - - La relación calidad-precio me parece pésima.
        - La relación calidad-precio me parece más bien mala.
        - La relación calidad-precio me parece normal.
        - La relación calidad-precio me parece buena.
        - La relación calidad-precio me parece excelente.
      - - Para mí es un robo.
        - Para mí es un poco caro.
        - Para mí el precio es aceptable.
        - Para mí es una buena compra.
        - Para mí es una ganga increíble.
      - - Jamás pagaría tanto.
        - Me costaría pagar tanto.
        - Quizá pagaría ese precio.
        - Pagaría ese precio sin problema.
        - Pagaría ese precio con mucho gusto, vale mucho más.
  pt:
    question: O que você acha da relação custo-benefício deste produto?
    topic: view of its value for money
    labels: [Muito ruim, Ruim, Regular, Boa, Muito boa]
    anchors:
      - - Acho o custo-benefício péssimo.
        - Acho o custo-benefício meio ruim.
        - Acho o custo-benefício mediano.
        - Acho o custo-benefício bom.
        - Acho o custo-benefício excelente.
      - - Para mim é um roubo.
        - Para mim é um pouco caro.
        - Para mim o preço é aceitável.
        - Para mim é um bom negócio.
        - Para mim é um excelente negócio.
      - - Eu jamais pagaria tudo isso.
        - Eu relutaria em pagar tudo isso.
        - Talvez eu pagasse esse preço.
        - Eu pagaria esse preço sem problema.
        - Eu pagaria com muito prazer, vale cada centavo.
  ja:
    question: この商品の価格に対する価値をどう思いますか。
    topic: view of its value for money
    labels: [非常に割高, やや割高, 価格相応, ややお買い得, 非常にお買い得]
    anchors:
      - - コストパフォーマンスは最悪だと思います。
        - コストパフォーマンスはやや悪いと思います。
        - コストパフォーマンスは普通だと思います。
        - コストパフォーマンスは良いと思います。
        - コストパフォーマンスは最高だと思います。
      - - 完全にぼったくりだと思います。
        - 少し高すぎると思います。
        - 値段相応だと思います。
        - お得だと思います。
        - とてもお得で、素晴らしいと思います。
      - - こんな金額は絶対に払いません。
        - この金額を払うのはためらいます。
        - この金額なら払うかもしれません。
        - この金額なら納得して払えます。
        - 値段以上の価値があるので、大喜びで払います。
