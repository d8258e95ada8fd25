// A reader sees no tree, so only a name's ending tells `cart.py` from `cart.total`, and prose from source.
const PROSE = "md|mdx|markdown|rst|adoc|txt|tex|org";
const RECORDS = "csv|tsv|psv|dat|log|snap|out|golden|diff|patch|srt";
const SOURCE =
  "[cm]?[jt]sx?|py[iw]?|go|rs|java|kts?|scala|swift|rb|php|[ch](?:pp|xx)?|cc|cs|fs|lua|pl|dart|exs?|erl|hs|ml|clj|zig|sh|bash|zsh|ps1|bat|sql|vue|svelte|astro|html?|s?css|sass|less|xml|svg|json[cl5]?|ya?ml|toml|ini|cfg|conf|env|properties|gradle|proto|graphql|tf|mk|cmake|mod|lock|j2|jinja|ejs|erb|hbs|twig|liquid|pug|nim|nix|jl|r|mm?|vb|groovy|sol|elm|hcl|prisma|gql|csproj|plist|service|fish|vim|el|asm|cu|glsl|ipynb";

const endingIn = (endings: string): RegExp => new RegExp(`\\.(?:${endings})$`, "i");
const [IS_PROSE, IS_RECORDS, IS_SOURCE] = [endingIn(PROSE), endingIn(RECORDS), endingIn(SOURCE)];
const WELL_KNOWN =
  /(?:^|\/)(?:(?:Make|Docker|Container|Gem|Rake|Proc|Jenkins|Vagrant|Caddy|Pip|[Jj]ust|make)file|\.[a-z]+(?:ignore|rc|config|attributes))$/;
const WELL_KNOWN_PROSE = /(?:^|\/)(?:README|LICEN[CS]E|CHANGELOG|NOTICE|AUTHORS|CODEOWNERS|VERSION)$/;

/** Text for people, in which headings, fences and quoted edits are at home. */
export const isProse = (path: string): boolean => IS_PROSE.test(path) || WELL_KNOWN_PROSE.test(path);

/** Prose with markup, which may have fences of its own. */
export const isDocument = (path: string): boolean => isProse(path) && !path.endsWith(".txt");

/** Code or configuration, which has a grammar. */
export const isSource = (path: string): boolean => IS_SOURCE.test(path) || WELL_KNOWN.test(path);

/** Rows or recorded output, whose lines may look like anything. */
export const isRecords = (path: string): boolean => IS_RECORDS.test(path);

export const isKnownKind = (path: string): boolean => isSource(path) || isProse(path) || isRecords(path);
