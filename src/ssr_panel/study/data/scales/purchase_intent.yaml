# The question and the six anchor sets are parameters of the method: changing them changes it.
question: How likely would you be to purchase this product?
topic: purchase intent
labels: [Definitely not, Probably not, Might or might not, Probably would, Definitely would]
weighs_price: true
anchors:
  - - It's very unlikely I'd buy it.
    - It's rather unlikely I'd buy it.
    - I'm not sure if I'd buy it.
    - It's rather likely I'd buy it.
    - It's very likely I'd buy it.
  - - I definitely would not purchase this.
    - I probably would not purchase this.
    - I might or might not purchase this.
    - I probably would purchase this.
    - I definitely would purchase this.
  - - I have no interest in buying this.
    - I have little interest in buying this.
    - I have some interest in buying this.
    - I have considerable interest in buying this.
    - I have strong interest in buying this.
  - - No way I'd buy this.
    - Probably wouldn't buy this.
    - Maybe I'd buy this, maybe not.
    - Yeah, I'd probably buy this.
    - For sure I'd buy this.
  - - I wouldn't buy this under any circumstances.
    - I'd need a lot of convincing to buy this.
    - I could see myself buying this in the right situation.
    - I'd likely buy this if I saw it in stores.
    - I'd definitely buy this as soon as it's available.
  - - I would actively avoid this product.
    - I wouldn't recommend this product.
    - This product seems okay.
    - I would consider recommending this product.
    - I would enthusiastically recommend this product.
languages:
  de:
    question: Wie wahrscheinlich würden Sie dieses Produkt kaufen?
    topic: purchase intent
    labels: [Bestimmt nicht, Eher nicht, Vielleicht, Wahrscheinlich, Bestimmt]
    anchors:
      - - Ich kaufe das auf keinen Fall.
        - Ich kaufe das eher nicht.
        - Ich bin unsicher, ob ich das kaufe.
        - Ich kaufe das wahrscheinlich.
        - Ich kaufe das auf jeden Fall.
      - - Das Produkt interessiert mich überhaupt nicht.
        - Das Produkt interessiert mich kaum.
        - Das Produkt interessiert mich ein wenig.
        - Das Produkt interessiert mich.
        - Das Produkt begeistert mich, ich will es haben.
      - - Nein, das klingt furchtbar, niemals.
        - Nein, das überzeugt mich nicht so recht.
        - Vielleicht, ich müsste es mir überlegen.
        - Ja, das klingt gut, ich würde es probieren.
        - Ja, das klingt großartig, ich nehme es sofort.
      - - Dafür würde ich nie Geld ausgeben.
        - Das ist mir eher zu teuer.
        - Im Angebot würde ich es vielleicht mitnehmen.
        - Das ist mir den Preis wert.
        - Dafür gebe ich sehr gern mein Geld aus.
      - - Es ist sehr unwahrscheinlich, dass ich es kaufe.
        - Es ist eher unwahrscheinlich, dass ich es kaufe.
        - Es ist möglich, dass ich es kaufe.
        - Es ist wahrscheinlich, dass ich es kaufe.
        - Es ist ganz sicher, dass ich es kaufe.
      - - Dieses Produkt ist schrecklich, ich würde es niemals empfehlen.
        - Dieses Produkt würde ich nicht empfehlen.
        - Dieses Produkt finde ich mittelmäßig.
        - Dieses Produkt würde ich empfehlen.
        - Dieses Produkt würde ich allen begeistert empfehlen.
  fr:
    question: Quelle est la probabilité que vous achetiez ce produit ?
    topic: purchase intent
    labels: [Certainement pas, Probablement pas, Peut-être, Probablement, Certainement]
    anchors:
      - - Je ne l'achèterais en aucun cas.
        - Je ne l'achèterais probablement pas.
        - Je ne sais pas si je l'achèterais.
        - Je l'achèterais probablement.
        - Je l'achèterais à coup sûr.
      - - Ce produit ne m'intéresse pas du tout.
        - Ce produit m'intéresse peu.
        - Ce produit m'intéresse moyennement.
        - Ce produit m'intéresse.
        - Ce produit m'enthousiasme, il me le faut.
      - - Non, jamais je ne paierais pour ça.
        - Non, ça ne me convainc pas vraiment.
        - Peut-être, je dois y réfléchir.
        - Oui, je l'essaierais bien.
        - Oui, c'est génial, je le prends tout de suite.
  es:
    question: ¿Qué probabilidad hay de que compre este producto?
    topic: purchase intent
    labels: [Definitivamente no, Probablemente no, Tal vez sí o tal vez no, Probablemente sí, Definitivamente sí]
    anchors:
      - - No lo compraría de ninguna manera.
        - Probablemente no lo compraría.
        - No sé si lo compraría.
        - Probablemente lo compraría.
        - Lo compraría con toda seguridad.
      - - Este producto no me interesa en absoluto.
        - Este producto me interesa poco.
        - Este producto me interesa hasta cierto punto.
        - Este producto me interesa bastante.
        - Este producto me entusiasma, lo quiero ya.
      - - No, jamás gastaría dinero en esto.
        - No, no me termina de convencer.
        - Quizá, tendría que pensarlo.
        - Sí, suena bien, lo probaría.
        - Sí, es genial, me lo llevo ahora mismo.
  pt:
    question: Qual é a probabilidade de você comprar este produto?
    topic: purchase intent
    labels: [Certamente não, Provavelmente não, Talvez sim ou talvez não, Provavelmente sim, Certamente sim]
    anchors:
      - - Eu não compraria de jeito nenhum.
        - Eu provavelmente não compraria.
        - Não sei se eu compraria.
        - Eu provavelmente compraria.
        - Eu compraria com toda a certeza.
      - - Não tenho nenhum interesse neste produto.
        - Tenho pouco interesse neste produto.
        - Tenho algum interesse neste produto.
        - Tenho bastante interesse neste produto.
        - Tenho enorme interesse neste produto, quero já.
      - - Não, eu jamais gastaria dinheiro com isso.
        - Não, isso não me convence muito.
        - Talvez, eu teria que pensar.
        - Sim, parece bom, eu experimentaria.
        - Sim, é ótimo, vou levar agora mesmo.
  ja:
    question: この商品をどの程度購入したいと思いますか。
    topic: purchase intent
    labels: [絶対に買わない, たぶん買わない, どちらともいえない, たぶん買う, 必ず買う]
    anchors:
      - - 絶対に買いません。
        - たぶん買わないと思います。
        - 買うかどうか分かりません。
        - たぶん買うと思います。
        - 必ず買います。
      - - この商品にはまったく興味がありません。
        - この商品にはあまり興味がありません。
        - この商品には少し興味があります。
        - この商品にはかなり興味があります。
        - この商品がほしくてたまりません。
      - - こんなものにお金を払う気は一切ありません。
        - いまひとつなので、見送ると思います。
        - 条件が良ければ、買うかもしれません。
        - 良さそうなので、試してみたいです。
        - 素晴らしいので、今すぐ手に入れたいです。
