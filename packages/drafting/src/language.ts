// The English and French that requests are read with, as regular expressions over folded text.

/** Lower case, with no accents and straight apostrophes. Each character stays where it was. */
export function fold(text: string): string {
  return text.replace(/[A-Z\u00c0-\u024f’‘]/g, (char) =>
    "’‘".includes(char) ? "'" : char.toLowerCase().normalize("NFD").charAt(0),
  );
}

export function oneOf(...alternatives: string[]): string {
  return `(?:${alternatives.join("|")})`;
}

export function anyWord(...alternatives: string[]): RegExp {
  return new RegExp(`\\b${oneOf(...alternatives)}(?![\\w])`);
}

/** Said of files, and hardly ever of what a program does to its data. */
export const TOUCH = oneOf(
  "touch(?:ing|ed)?|edit(?:ing|ed)?|(?:mess|fiddl|tamper|meddl)(?:e|ing|ed)? (?:around )?with|go(?:ing)? (?:anywhere )?(?:near|into)",
  "(?:re)?touch(?:e(?:e?s?|r|z)|ant)|edite(?:e?s?|r|z)",
);

/** Said of both. */
export const CHANGE = oneOf(
  "mak(?:e|ing) (?:any )?(?:changes?|edits?|modifications?) (?:to|in)|(?:writ(?:e|ing)|ecri(?:s|re|vez)) (?:to|into|in|dans)",
  "modif(?:y|ying|ied)|(?:chang|updat)(?:e|ing|ed)|(?:re|over)writ(?:e|ing|ten)|(?:alter|refactor|affect|impact)(?:ing|ed)?",
  "(?:modifi|change?|alter|impact|affect|refactoris)(?:e(?:e?s?|r|z)|ant)|reecri(?:s|re|vez|te?s?)|met(?:s|tre|tez) a jour",
);

export const READ = oneOf(
  "(?:read|open|access|view|search|inspect)(?:ing|ed)?|look(?:ing|ed)? (?:at|into|inside|in)",
  "li(?:s|re|sez)|lue?s?|ouvr(?:e|es|ir|ez)|ouverte?s?|(?:regard|consult|acced|fouill)e(?:e?s?|r|z)",
);

export const VERB = oneOf(CHANGE, TOUCH, READ);

/** What a request may put before the words that matter. */
export const LEAD = `${oneOf(
  "please|pls|plz|kindly|just|also|and|but|so|then|oh|obviously|while|whatever you do|above all",
  "(?:important|note|rules?|constraints?|nb|ps|attention|contraintes?|regles?|consignes?) ?:",
  "(?:make sure|ensure|be sure|be careful|take care|remember|try)(?: that| to)?",
  "i(?:'d| would)? (?:rather|prefer|want|need)(?: that| if)?|you(?:'d better|'re| are)?|we|let's|must|should|may|can|to",
  "s'il (?:te|vous) plait|stp|svp|surtout|et|mais|puis|aussi|par contre|en revanche|tout|merci|priere|veuillez",
  "(?:fai(?:s|tes) )?attention(?: a)?|veillez? a|essa[iy]ez?|assurez?-(?:toi|vous)|il faut|en|de|tu|vous|on",
)}(?:,? |\\b(?=')')`;

/** Verbs that an order commonly starts with. They tell a new clause from the next item of a list. */
export const ORDER = oneOf(
  VERB,
  "(?:fix|add|break|keep|return|throw|call|install|introduc|remov|delet|renam|mov|mak|us|leav|creat|preserv)(?:e|ing)?",
  "make|ensure|avoid|implement|write|run|repair|handle|improve|speed|replace|raise|stay|limit|restrict|maintain|let",
  "(?:corrig|ajout|repar|cass|gard|conserv|laiss|supprim|renomm|utilis|evit|ger|amelior|remplac|lanc|install|rest|limit|implement|cre|preserv)e[rz]?",
  "fai(?:s|re|tes)|ecri(?:s|re|vez)|introdui(?:s|re|sez)|renvo(?:ie|yer|yez)|en \\w+ant",
);

/** Words that only a whole clause has. */
export const FINITE = anyWord(
  "is|are|was|were|has|have|must|should|shall|will|would|may|can|cannot|needs?|does|do|\\w+n't|dont|never|not|no",
  "i|you|we|it|they|there|(?:it|that)'s|only|just|est|sont|doit|doivent|dois|faut|peut|peuvent|ne|n(?=')|pas|aucune?|c(?='est)",
  "je|tu|vous|il|elle|uniquement|seulement|seule?s?|merci|please|thanks|interdi\\w+|hands off",
);

/** Any sign that a clause rules something out. It errs toward yes: all that follows from it is a line in a list. */
export const RESTRICTS = anyWord(
  "not?|never|\\w+n't|(?:do|does|did|ca|wo|is|are|should|must)nt|cannot|without|w/o|nothing|none|neither|nor|nowhere",
  "avoid\\w*|refrain\\w*|forbid\\w*|prohibit\\w*|disallow\\w*|ban(?:ned)?|exclud\\w+|except|unless|only|solely|exclusively",
  "off[- ]limits|hands off|out of (?:scope|bounds)|read-?only|frozen|locked|sacred|alone|as[- ]is|un(?:touch|chang|modifi|alter|affect)\\w+",
  "intact|keep\\w*|preserv\\w+|leav(?:e|ing)|stay\\w*|remains?|steer|spare|skip|ignor\\w+|(?:limit|restrict|confin)\\w*",
  "exception|apart from|aside from|(?:other|rather) than|besides|instead of|outside|(?:\\w+thing|all) but|a part|en dehors|plutot que",
  "ne|n(?=')|pas|sans|jamais|aucune?|rien|ni|nulle part|evit\\w+|interdi\\w+|defen(?:se|du)|proscri\\w+|exclu\\w*|sauf|hormis|hors",
  "uniquement|seulement|seule?s?|gard\\w+|conserv\\w+|laiss\\w+|rest(?:e|ent|er|ez)|epargn\\w+|in(?:chang|touch|tact)\\w+|gelee?s?|figee?s?",
);

/** Such a clause that gives an order, as against one that reports a fault ("the list doesn't update"). */
export const PRESCRIBES = new RegExp(
  oneOf(
    `^(?:${LEAD})*(?:do not|don'?t|never|not?|avoid|keep|preserve|leave|ne|n'|pas de|aucune?|evite|garde|conserve|laisse)\\b`,
    "\\b(?:must|should|shall|doit|doivent|dois|faut|interdi)|\\bwithout \\w+ing\\b|\\bsans \\w+(?:er|ir|re)\\b",
  ),
);

/** The words that prohibitions are made of, whatever their order. What is left of one is what it is about. */
export const PROHIBITING = new RegExp(
  `(?<![\\w./-])${oneOf(
    VERB,
    "not?|never|don'?t|do|nothing|none|must|should|shall|may|can|cannot|be|is|are|you|i|we|want|please|but|allowed|way|hands",
    "\\w+n't|make sure|ensure|changes|off|t'occupe|(?:a )?l'exception",
    "frozen|locked|sacred|read-?only|forbidden|exclude|ignore|skip|avoid|spare|leave|keep|stays?|remains?|out|scope|bounds",
    "ne|n'|pas|jamais|doit|doivent|dois|faut|etre|soit|soient|est|sont|c'est|je|tu|vous|on|que|mais|surtout|bouge(?:r|nt)?",
    "interdite?s?|gelee?s?|figee?s?|exclue?s?|ignorez?|evitez?|lecture seule",
  )}(?:(?<=')|(?![\\w/'-]|\\.\\w))`,
  "g",
);

/** Words that say a name is that of a part of the tree. */
export const PLACE_WORDS = new Set(
  "folder dir directory directorie module package file crate subtree dossier repertoire fichier paquet".split(" "),
);

/** Words that add nothing to a name. */
export const FILLER = new Set(
  `the a an any all my our your its this that these those of in inside within under to from for on at anything everything
  something following suivant whole entire existing current old related code source logic part side stuff thing area layer app application
  service component library lib system s le la les l un une des du de d au aux dans sous sur en ce cet cette ces mon ma mes
  notre nos ton ta tes votre vos tout toute tous toutes rien aucun aucune cote partie logique existant existante actuel
  actuelle ancien ancienne couche composant systeme appli niveau qui concerne`.split(/\s+/),
);

/** Nouns for what a program handles or how it behaves, in the singular. "Don't modify the input" is about no file. */
export const DATA_WORDS = new Set(
  `input output argument arg parameter param array list string object value original order ordering signature behaviour
  behavior result element item key character char letter word number digit case state variable type name format formatting
  whitespace comment semantic meaning length size content property field row column node matrix dict dictionary map set
  caller function method line rest other entry text performance style indentation
  entree sortie parametre tableau liste chaine objet valeur originale origine ordre comportement resultat cle caractere
  lettre mot nombre chiffre casse etat nom commentaire longueur taille contenu champ ligne colonne fonction methode reste
  autre texte`.split(/\s+/),
);

/** Names that teams give to one part of a program, across both languages, in the singular. */
export const SYNONYMS: readonly (readonly string[])[] = [
  "billing facturation invoicing",
  "invoice facture",
  "payment paiement",
  "auth authentication authentification authn",
  "login signin connexion",
  "user utilisateur",
  "account compte",
  "customer client",
  "cart basket panier",
  "order commande",
  "product produit",
  "catalog catalogue",
  "inventory inventaire stock",
  "shipping delivery livraison expedition",
  "pricing tarification tarif",
  "discount remise",
  "tax taxe",
  "subscription abonnement",
  "accounting comptabilite compta",
  "payroll paie",
  "booking reservation",
  "search recherche",
  "report reporting rapport",
  "email mail courriel",
  "admin administration",
  "security securite",
  "db database bdd basedonnee",
  "model modele",
  "view vue",
  "controller controleur",
  "router routing routeur routage",
  "server serveur",
  "frontend front",
  "backend back",
  "config configuration conf setting reglage",
  "doc documentation",
  "example exemple",
  "i18n locale translation traduction",
  "util utility utilitaire",
  "infra infrastructure",
  "deploy deployment deploiement",
  "vendor vendored thirdparty",
  "generated genere generee",
  "bench benche benchmark",
  "migration",
  "schema",
  "legacy",
  "secret",
].map((group) => group.split(" "));
