import { EmbedSnippets } from "../embed/EmbedSnippets.tsx";
import { Author } from "../features/exercise/Author.tsx";

/** As for the Share dialog, the snippets are given to it here. */
export default function AuthorWithSnippets({ onClose }: { onClose(): void }) {
  return <Author onClose={onClose} Snippets={EmbedSnippets} />;
}
