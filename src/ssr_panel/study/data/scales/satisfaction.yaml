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
  fr:
    question: Quel est votre niveau de satisfaction ?
    topic: satisfaction
    labels: [Très insatisfait, Insatisfait, Ni satisfait ni insatisfait, Satisfait, Très satisfait]
    anchors:
      - - Ça ne me satisfait pas du tout.
        - Ça ne me satisfait pas vraiment.
        - Ça me satisfait à moitié.
        - Ça me satisfait.
        - Ça me satisfait pleinement, c'est parfait.
      - - C'était bien pire que ce que j'attendais.
        - C'était en dessous de mes attentes.
        - C'était à peu près ce que j'attendais, sans plus.
        - Ça a bien répondu à mes attentes.
        - Ça a parfaitement répondu à mes attentes, c'est excellent.
      - - Une expérience horrible, j'ai détesté.
        - Pas terrible, ça m'a déçu.
        - J'ai trouvé ça moyen, ça pourrait être mieux.
        - Bien dans l'ensemble, ça m'a plu.
        - Une expérience formidable, j'ai adoré.
  es:
    question: ¿Cuál es su grado de satisfacción con esto?
    topic: satisfaction
    labels: [Muy insatisfecho, Insatisfecho, Ni satisfecho ni insatisfecho, Satisfecho, Muy satisfecho]
    anchors:
      - - No me satisface en absoluto.
        - No me satisface mucho.
        - Me satisface a medias.
        - Me satisface.
        - Me satisface plenamente, es perfecto.
      - - Fue mucho peor de lo que esperaba.
        - Se quedó por debajo de lo que esperaba.
        - Fue más o menos lo que esperaba, nada especial.
        - Cumplió bien mis expectativas.
        - Superó con creces todas mis expectativas.
      - - Una experiencia horrible, la odié.
        - No muy bien, me decepcionó.
        - Me pareció regular, podría mejorar.
        - Bien en general, me gustó.
        - Una experiencia maravillosa, me encantó.
  pt:
    question: Qual é o seu grau de satisfação com isto?
    topic: satisfaction
    labels: [Muito insatisfeito, Insatisfeito, Nem satisfeito nem insatisfeito, Satisfeito, Muito satisfeito]
    anchors:
      - - Não me satisfez nem um pouco.
        - Não me satisfez muito.
        - Só me satisfez em parte.
        - Isso me satisfez.
        - Isso me satisfez plenamente, foi perfeito.
      - - Foi muito pior do que eu esperava.
        - Ficou abaixo do que eu esperava.
        - Foi mais ou menos o que eu esperava, nada de especial.
        - Atendeu bem às minhas expectativas.
        - Superou de longe todas as minhas expectativas.
      - - Uma experiência horrível, detestei.
        - Não foi muito bom, me decepcionei.
        - Achei razoável, mas podia ser melhor.
        - Bom no geral, gostei.
        - Uma experiência maravilhosa, adorei.
  ja:
    question: これにどの程度満足していますか。
    topic: satisfaction
    labels: [非常に不満, 不満, どちらともいえない, 満足, 非常に満足]
    anchors:
      - - 非常に不満です。
        - やや不満です。
        - 満足でも不満でもありません。
        - 満足しています。
        - この上なく大満足です。
      - - 思っていたよりはるかにひどかったです。
        - 期待には少し届きませんでした。
        - だいたい予想どおりで、普通でした。
        - 期待にしっかり応えてくれました。
        - 期待をはるかに超える素晴らしさでした。
      - - 最悪でした。二度とごめんです。
        - いまひとつで、残念でした。
        - まあまあですが、改善の余地があります。
        - 全体的に良く、気に入りました。
        - 最高でした。本当に感動しました。
