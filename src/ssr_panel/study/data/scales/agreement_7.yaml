question: How much do you agree or disagree with this?
topic: agreement with it
labels: [Strongly disagree, Disagree, Somewhat disagree, Neither, Somewhat agree, Agree, Strongly agree]
anchors:
  - - I strongly disagree.
    - I disagree.
    - I slightly disagree.
    - I neither agree nor disagree.
    - I slightly agree.
    - I agree.
    - I strongly agree.
  - - I think that's completely wrong.
    - I think that's mostly wrong.
    - I think that's a little off.
    - I'm not sure if that's right or wrong.
    - I think that's partly right.
    - I think that's mostly right.
    - I think that's absolutely right.
  - - No, not at all, I totally reject that.
    - No, I don't think so.
    - I'd lean towards no.
    - Maybe, maybe not, I can't decide.
    - I'd lean towards yes.
    - Yes, I think so.
    - Yes, definitely, one hundred percent.
  - - That's not true for me in any way.
    - That's not really true for me.
    - That's not quite true for me.
    - That's about half true for me.
    - That's somewhat true for me.
    - That's true for me.
    - That's perfectly true for me, exactly.
  - - I'm totally against that view.
    - I don't share that view.
    - I have some doubts about that view.
    - I'm neutral on that view.
    - I have some sympathy for that view.
    - I share that view.
    - I wholeheartedly support that view.
  - - To me that's utter nonsense.
    - To me that makes little sense.
    - I'm not entirely convinced by that.
    - I can see both sides of that.
    - To me that makes some sense.
    - To me that makes good sense.
    - To me that's spot on, so very true.
languages:
  de:
    question: Inwieweit stimmen Sie dem zu oder nicht zu?
    topic: agreement with it
    labels: [Stimme überhaupt nicht zu, Stimme nicht zu, Stimme eher nicht zu, Weder noch, Stimme eher zu, Stimme zu, Stimme voll und ganz zu]
    anchors:
      - - Ich stimme überhaupt nicht zu.
        - Ich stimme nicht zu.
        - Ich stimme eher nicht zu.
        - Ich bin weder dafür noch dagegen.
        - Ich stimme eher zu.
        - Ich stimme zu.
        - Ich stimme voll und ganz zu.
      - - Ich halte das für völlig falsch.
        - Ich halte das für überwiegend falsch.
        - Ich halte das für nicht ganz richtig.
        - Ich weiß nicht, ob das richtig oder falsch ist.
        - Ich finde, da ist etwas dran.
        - Ich halte das für überwiegend richtig.
        - Ich halte das für absolut richtig.
      - - Nein, das lehne ich entschieden ab.
        - Nein, das sehe ich anders.
        - Ich tendiere zu Nein.
        - Vielleicht, ich bin unentschieden.
        - Ich tendiere zu Ja.
        - Ja, das sehe ich auch so.
        - Ja, absolut, das ist völlig richtig.
  fr:
    question: Dans quelle mesure êtes-vous d'accord ou non avec cela ?
    topic: agreement with it
    labels: [Pas du tout d'accord, Pas d'accord, Plutôt pas d'accord, Ni d'accord ni pas d'accord, Plutôt d'accord, D'accord, Tout à fait d'accord]
    anchors:
      - - Je ne suis pas du tout d'accord.
        - Je ne suis pas d'accord.
        - Je ne suis pas vraiment d'accord.
        - Je ne suis ni pour ni contre.
        - Je suis plutôt d'accord.
        - Je suis d'accord.
        - Je suis tout à fait d'accord.
      - - Je trouve cela complètement faux.
        - Je trouve cela largement faux.
        - Je trouve cela un peu inexact.
        - Je ne sais pas si c'est vrai ou faux.
        - Je trouve cela en partie juste.
        - Je trouve cela largement juste.
        - Je trouve cela absolument juste.
      - - Non, je rejette totalement cette idée.
        - Non, je ne pense pas.
        - Je penche pour le non.
        - Peut-être, j'hésite.
        - Je penche pour le oui.
        - Oui, je le pense aussi.
        - Oui, j'approuve à cent pour cent.
  es:
    question: ¿En qué medida está de acuerdo o en desacuerdo con esto?
    topic: agreement with it
    labels: [Totalmente en desacuerdo, En desacuerdo, Algo en desacuerdo, Ni de acuerdo ni en desacuerdo, Algo de acuerdo, De acuerdo, Totalmente de acuerdo]
    anchors:
      - - Estoy totalmente en desacuerdo.
        - Estoy en desacuerdo.
        - Estoy algo en desacuerdo.
        - No estoy ni de acuerdo ni en desacuerdo.
        - Estoy algo de acuerdo.
        - Estoy de acuerdo.
        - Estoy totalmente de acuerdo.
      - - Me parece completamente falso.
        - Me parece falso en su mayor parte.
        - Me parece un poco inexacto.
        - No sé si es cierto o falso.
        - Me parece cierto en parte.
        - Me parece bastante cierto.
        - Me parece absolutamente cierto.
      - - No, lo rechazo rotundamente.
        - No, no lo veo así.
        - Me inclino por el no.
        - Puede ser, no me decido.
        - Me inclino por el sí.
        - Sí, yo también lo veo así.
        - Sí, lo apoyo al cien por cien.
  pt:
    question: Até que ponto você concorda ou discorda disso?
    topic: agreement with it
    labels: [Discordo totalmente, Discordo, Discordo em parte, Não concordo nem discordo, Concordo em parte, Concordo, Concordo totalmente]
    anchors:
      - - Eu discordo totalmente.
        - Eu discordo.
        - Eu discordo um pouco.
        - Eu não concordo nem discordo.
        - Eu concordo um pouco.
        - Eu concordo.
        - Eu concordo totalmente.
      - - Acho isso completamente errado.
        - Acho isso em grande parte errado.
        - Acho isso um pouco equivocado.
        - Não sei se isso está certo ou errado.
        - Acho que isso tem um fundo de verdade.
        - Acho isso em grande parte certo.
        - Acho isso absolutamente certo.
      - - Não, rejeito isso por completo.
        - Não, não penso assim.
        - Tendo a achar que não.
        - Talvez, não consigo decidir.
        - Tendo a achar que sim.
        - Sim, também penso assim.
        - Sim, apoio cem por cento.
  ja:
    question: これにどの程度同意しますか。
    topic: agreement with it
    labels: [まったくそう思わない, そう思わない, あまりそう思わない, どちらともいえない, ややそう思う, そう思う, 非常にそう思う]
    anchors:
      - - まったく同意できません。
        - 同意できません。
        - あまり同意できません。
        - 賛成でも反対でもありません。
        - ある程度は同意します。
        - 同意します。
        - 全面的に同意します。
      - - 完全に間違っていると思います。
        - おおむね間違っていると思います。
        - 少し違うと思います。
        - 正しいかどうか判断がつきません。
        - 一理あると思います。
        - おおむね正しいと思います。
        - まさにその通りだと思います。
      - - いいえ、断固反対です。
        - いいえ、そうは思いません。
        - どちらかといえば反対です。
        - どちらともいえず、迷います。
        - どちらかといえば賛成です。
        - はい、そう思います。
        - はい、もちろん大賛成です。
