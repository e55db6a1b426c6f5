question: How likely would you be to recommend this to a friend or colleague?
topic: likelihood of recommending it
labels: [Not at all likely, 1, 2, 3, 4, 5, 6, 7, 8, 9, Extremely likely]
start: 0
anchors:
  - - I would never, ever recommend it.
    - I definitely wouldn't recommend it.
    - I'm very unlikely to recommend it.
    - I probably wouldn't recommend it.
    - I'm not sure I'd recommend it.
    - I might or might not recommend it.
    - I could possibly recommend it.
    - I would probably recommend it.
    - I would recommend it.
    - I would definitely recommend it.
    - I would enthusiastically recommend it to everyone.
  - - I'd warn everyone that it's a disaster.
    - I'd tell my friends that it's terrible.
    - I'd tell my friends that it's bad.
    - I'd tell my friends that it's disappointing.
    - I'd tell my friends that it's not great.
    - I'd tell my friends that it's so-so.
    - I'd tell my friends that it's okay.
    - I'd tell my friends that it's fairly good.
    - I'd tell my friends that it's good.
    - I'd tell my friends that it's excellent.
    - I'd tell everyone that it's the best ever.
  - - I hate it and want nobody to go near it.
    - I'm very unhappy and would advise against it.
    - I'm unhappy and wouldn't suggest it.
    - I'm let down and would hesitate to suggest it.
    - I'm a bit underwhelmed and wouldn't bring it up.
    - I'm neutral and might mention it if asked.
    - I'm fairly content and might suggest it.
    - I'm content and would suggest it if asked.
    - I'm happy and would suggest it.
    - I'm very happy and would gladly suggest it.
    - I love it and can't stop telling people about it.
  - - No way, I'd tell people to avoid it at all costs.
    - No, I'd tell people to stay away.
    - No, I'd send people elsewhere.
    - Probably not, I know better options.
    - I doubt it, I have reservations.
    - Maybe, I'm on the fence.
    - Perhaps, I'd say it's alright.
    - Probably, I'd say it's decent.
    - Yes, I'd say it's worth trying.
    - Yes, for sure, I'd say it's great.
    - Absolutely, I'd say it's amazing, a must.
  - - It's the worst I've known, I'd give it an awful review.
    - It's dreadful, I'd give it a very bad review.
    - It's poor, I'd give it a bad review.
    - It's below average, I'd give it a critical review.
    - It's a little weak, I'd give it a lukewarm review.
    - It's average, I'd give it a mixed review.
    - It's acceptable, I'd give it a fair review.
    - It's above average, I'd give it a decent review.
    - It's nice, I'd give it a good review.
    - It's impressive, I'd give it a great review.
    - It's perfect, I'd give it a glowing review.
  - - I'd be ashamed to recommend something so horrible.
    - I couldn't recommend something so useless.
    - I couldn't recommend it, it has too many problems.
    - I'd find it hard to recommend.
    - I'd be a little reluctant to recommend it.
    - I'm undecided about recommending it.
    - I'd recommend it with some reservations.
    - I'd be fairly comfortable recommending it.
    - I'd be comfortable recommending it.
    - I'd be very glad to recommend it.
    - I'd be thrilled to recommend something so wonderful.
languages:
  de:
    question: Wie wahrscheinlich ist es, dass Sie dies Freunden oder Kollegen weiterempfehlen?
    topic: likelihood of recommending it
    labels: [Äußerst unwahrscheinlich, 1, 2, 3, 4, 5, 6, 7, 8, 9, Äußerst wahrscheinlich]
    anchors:
      - - Ich würde es nie im Leben empfehlen.
        - Ich würde es sicher nicht empfehlen.
        - Ich würde es wohl kaum empfehlen.
        - Ich würde es eher nicht empfehlen.
        - Ich würde zögern, es zu empfehlen.
        - Ich würde es vielleicht empfehlen, vielleicht auch nicht.
        - Ich könnte es unter Umständen empfehlen.
        - Ich würde es wahrscheinlich empfehlen.
        - Ich würde es empfehlen.
        - Ich würde es auf jeden Fall empfehlen.
        - Ich würde es allen begeistert empfehlen.
      - - Ich würde Freunden sagen, es ist das Allerschlechteste.
        - Ich würde Freunden sagen, es ist furchtbar.
        - Ich würde Freunden sagen, es ist schlecht.
        - Ich würde Freunden sagen, es ist enttäuschend.
        - Ich würde Freunden sagen, es ist nicht so toll.
        - Ich würde Freunden sagen, es ist mittelmäßig.
        - Ich würde Freunden sagen, es ist in Ordnung.
        - Ich würde Freunden sagen, es ist recht gut.
        - Ich würde Freunden sagen, es ist gut.
        - Ich würde Freunden sagen, es ist ausgezeichnet.
        - Ich würde allen sagen, es ist das Beste überhaupt.
  fr:
    question: Quelle est la probabilité que vous recommandiez ceci à un ami ou à un collègue ?
    topic: likelihood of recommending it
    labels: [Pas du tout probable, 1, 2, 3, 4, 5, 6, 7, 8, 9, Extrêmement probable]
    anchors:
      - - Jamais de la vie je ne le recommanderais.
        - Je ne le recommanderais certainement pas.
        - Il y a très peu de chances que je le recommande.
        - Je ne le recommanderais probablement pas.
        - J'hésiterais à le recommander.
        - Je le recommanderais peut-être, ou peut-être pas.
        - Je pourrais éventuellement le recommander.
        - Je le recommanderais probablement.
        - Je le recommanderais.
        - Je le recommanderais vivement.
        - Je le recommanderais à tout le monde avec enthousiasme.
      - - Je dirais à mes amis que c'est le pire de tous.
        - Je dirais à mes amis que c'est horrible.
        - Je dirais à mes amis que c'est mauvais.
        - Je dirais à mes amis que c'est décevant.
        - Je dirais à mes amis que c'est un peu faible.
        - Je dirais à mes amis que c'est moyen.
        - Je dirais à mes amis que c'est correct.
        - Je dirais à mes amis que c'est plutôt bien.
        - Je dirais à mes amis que c'est bien.
        - Je dirais à mes amis que c'est excellent.
        - Je dirais à tout le monde que c'est le meilleur qui soit.
  es:
    question: ¿Qué probabilidad hay de que recomiende esto a un amigo o colega?
    topic: likelihood of recommending it
    labels: [Nada probable, 1, 2, 3, 4, 5, 6, 7, 8, 9, Extremadamente probable]
    anchors:
      - - No lo recomendaría en absoluto, es malísimo.
        - Seguro que no lo recomendaría.
        - Es muy poco probable que lo recomiende.
        - Probablemente no lo recomendaría.
        - Dudaría en recomendarlo.
        - Tal vez lo recomendaría, tal vez no.
        - Podría llegar a recomendarlo.
        - Probablemente lo recomendaría.
        - Lo recomendaría.
        - Lo recomendaría sin duda.
        - Se lo recomendaría a todo el mundo con entusiasmo.
      - - Les diría a mis amigos que es horrible, lo peor de todo.
        - Les diría a mis amigos que es pésimo.
        - Les diría a mis amigos que es malo.
        - Les diría a mis amigos que es decepcionante.
        - Les diría a mis amigos que no es gran cosa.
        - Les diría a mis amigos que es regular.
        - Les diría a mis amigos que es aceptable.
        - Les diría a mis amigos que no está nada mal.
        - Les diría a mis amigos que es bueno.
        - Les diría a mis amigos que es excelente.
        - Les diría a todos que es lo mejor que existe.
  pt:
    question: Qual é a probabilidade de você recomendar isto a um amigo ou colega?
    topic: likelihood of recommending it
    labels: [Nada provável, 1, 2, 3, 4, 5, 6, 7, 8, 9, Extremamente provável]
    anchors:
      - - Eu nunca na vida recomendaria.
        - Eu com certeza não recomendaria.
        - É muito improvável que eu recomende.
        - Eu provavelmente não recomendaria.
        - Eu hesitaria em recomendar.
        - Talvez eu recomendasse, talvez não.
        - Eu até poderia recomendar.
        - Eu provavelmente recomendaria.
        - Eu recomendaria.
        - Eu com certeza recomendaria.
        - Eu recomendaria a todos com entusiasmo.
      - - Eu diria aos amigos que é horrível, o pior de todos.
        - Eu diria aos amigos que é péssimo.
        - Eu diria aos amigos que é ruim.
        - Eu diria aos amigos que é decepcionante.
        - Eu diria aos amigos que não é grande coisa.
        - Eu diria aos amigos que é mais ou menos.
        - Eu diria aos amigos que é aceitável.
        - Eu diria aos amigos que até é bom.
        - Eu diria aos amigos que é bom.
        - Eu diria aos amigos que é excelente.
        - Eu diria a todos que é o melhor que existe.
  ja:
    question: これを友人や同僚にすすめる可能性はどの程度ありますか。
    topic: likelihood of recommending it
    labels: [まったくすすめない, 1, 2, 3, 4, 5, 6, 7, 8, 9, 非常にすすめたい]
    anchors:
      - - 絶対にすすめません。最悪です。
        - すすめません。とてもひどいです。
        - すすめません。よくないです。
        - たぶんすすめません。
        - すすめるかどうか、少し迷います。
        - どちらともいえません。普通です。
        - 場合によってはすすめるかもしれません。
        - たぶんすすめると思います。
        - 良いのですすめます。
        - とても良いので、自信を持ってすすめます。
        - 最高なので、みんなにぜひすすめたいです。
      - - 最悪だからやめておけと皆に警告します。
        - 友人にはひどいと伝えます。
        - 友人には良くないと伝えます。
        - 友人には期待外れだと伝えます。
        - 友人にはいまひとつだと伝えます。
        - 友人には普通だと伝えます。
        - 友人にはまあまあ良いと伝えます。
        - 友人にはなかなか良いと伝えます。
        - 友人には良いと伝えます。
        - 友人には素晴らしいと伝えます。
        - 今までで最高だと皆に伝えます。
