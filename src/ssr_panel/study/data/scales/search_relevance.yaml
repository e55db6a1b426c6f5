question: How relevant is this result to the query?
topic: view of how relevant it is
labels: [Irrelevant, Slightly relevant, Partly relevant, Relevant, Perfectly relevant]
anchors:
  - - I find this result completely irrelevant to the query.
    - I find this result only slightly relevant to the query.
    - I find this result partly relevant to the query.
    - I find this result mostly relevant to the query.
    - I find this result highly relevant to the query.
  - - This has nothing to do with what I searched for.
    - This is only loosely related to what I searched for.
    - This is related, but not quite what I searched for.
    - This is close to what I searched for.
    - This is exactly what I searched for.
  - - It doesn't answer my question at all.
    - It barely touches on my question.
    - It answers part of my question.
    - It answers my question fairly well.
    - It answers my question directly and completely.
  - - This result is useless to me.
    - This result isn't much help to me.
    - This result is of some help to me.
    - This result is helpful to me.
    - This result is extremely helpful, just what I need.
  - - I'd say it's not relevant, it's about a different topic.
    - I'd say it's not very relevant, it misses the point.
    - I'd say it's somewhat relevant, but it lacks detail.
    - I'd say it's relevant, it covers the main point.
    - I'd say it's very relevant, it gives the precise information.
  - - I see no match with the query whatsoever.
    - I see a poor match with the query.
    - I see a partial match with the query.
    - I see a good match with the query.
    - I see a perfect match with the query.
languages:
  de:
    question: Wie relevant ist dieses Ergebnis für die Suchanfrage?
    topic: view of how relevant it is
    labels: [Irrelevant, Kaum relevant, Teilweise relevant, Relevant, Vollkommen relevant]
    anchors:
      - - Ich finde dieses Ergebnis völlig irrelevant.
        - Ich finde dieses Ergebnis kaum relevant.
        - Ich finde dieses Ergebnis teilweise relevant.
        - Ich finde dieses Ergebnis weitgehend relevant.
        - Ich finde dieses Ergebnis höchst relevant.
      - - Das hat mit meiner Suche nichts zu tun.
        - Das hat nur entfernt mit meiner Suche zu tun.
        - Das geht in die Richtung, trifft meine Suche aber nicht ganz.
        - Das kommt dem nahe, was ich gesucht habe.
        - Das ist genau das, was ich gesucht habe.
      - - Es beantwortet meine Frage überhaupt nicht.
        - Es streift meine Frage nur.
        - Es beantwortet einen Teil meiner Frage.
        - Es beantwortet meine Frage recht gut.
        - Es beantwortet meine Frage direkt und vollständig.
  fr:
    question: Dans quelle mesure ce résultat est-il pertinent pour la requête ?
    topic: view of how relevant it is
    labels: [Non pertinent, Peu pertinent, Partiellement pertinent, Pertinent, Parfaitement pertinent]
    anchors:
      - - Je trouve ce résultat totalement hors sujet.
        - Je trouve ce résultat peu pertinent.
        - Je trouve ce résultat en partie pertinent.
        - Je trouve ce résultat pertinent dans l'ensemble.
        - Je trouve ce résultat extrêmement pertinent.
      - - Ça n'a rien à voir avec ma recherche.
        - Ça n'a qu'un lointain rapport avec ma recherche.
        - C'est lié, mais pas tout à fait ce que je cherchais.
        - C'est proche de ce que je cherchais.
        - C'est exactement ce que je cherchais.
      - - Ça ne répond pas du tout à ma question.
        - Ça effleure à peine ma question.
        - Ça répond à une partie de ma question.
        - Ça répond assez bien à ma question.
        - Ça répond directement et entièrement à ma question.
  es:
    question: ¿Qué tan relevante es este resultado para la consulta?
    topic: view of how relevant it is
    labels: [Irrelevante, Poco relevante, Parcialmente relevante, Relevante, Totalmente relevante]
    anchors:
      - - Este resultado me parece del todo irrelevante.
        - Este resultado me parece poco relevante.
        - Este resultado me parece relevante en parte.
        - Este resultado me parece bastante relevante.
        - Este resultado me parece sumamente relevante.
      - - No tiene nada que ver con lo que busqué.
        - Tiene poco que ver con lo que busqué.
        - Está relacionado, pero no es del todo lo que busqué.
        - Se acerca a lo que busqué.
        - Es exactamente lo que busqué.
      - - No responde a mi pregunta en absoluto.
        - Apenas toca mi pregunta.
        - Responde a una parte de mi pregunta.
        - Responde bastante bien a mi pregunta.
        - Responde a mi pregunta de forma directa y completa.
  pt:
    question: Quão relevante é este resultado para a pesquisa?
    topic: view of how relevant it is
    labels: [Irrelevante, Pouco relevante, Parcialmente relevante, Relevante, Totalmente relevante]
    anchors:
      - - Acho este resultado completamente irrelevante.
        - Acho este resultado pouco relevante.
        - Acho este resultado relevante em parte.
        - Acho este resultado bastante relevante.
        - Acho este resultado extremamente relevante.
      - - Não tem nada a ver com o que procurei.
        - Tem pouco a ver com o que procurei.
        - Tem relação, mas não é bem o que procurei.
        - Está perto do que procurei.
        - É exatamente o que procurei.
      - - Não responde em nada à minha pergunta.
        - Mal toca na minha pergunta.
        - Responde a uma parte da minha pergunta.
        - Responde bem à minha pergunta.
        - Responde à minha pergunta de forma direta e completa.
  ja:
    question: この結果は検索内容とどの程度関連していますか。
    topic: view of how relevant it is
    labels: [関連なし, わずかに関連あり, 部分的に関連あり, 関連あり, 完全に関連あり]
    anchors:
      - - この結果はまったく無関係だと思います。
        - この結果は関連が薄いと思います。
        - この結果は部分的に関連していると思います。
        - この結果はおおむね関連していると思います。
        - この結果は非常に関連が高いと思います。
      - - 探していたものとはまるで違います。
        - 探していたものとはかなりずれています。
        - 関係はありますが、探していたものとは少し違います。
        - 探していたものに近いです。
        - まさに探していたものです。
      - - 私の質問にまったく答えていません。
        - 私の質問にはほとんど触れていません。
        - 私の質問の一部には答えています。
        - 私の質問にだいたい答えています。
        - 私の質問に的確かつ完全に答えています。
