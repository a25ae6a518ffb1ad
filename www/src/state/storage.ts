/** The browser's local storage, which may be full, forbidden, or throw on being looked at. */

export interface Shelf {
  read(key: string): string | undefined;
  /** Says whether the value was kept. */
  write(key: string, value: string): boolean;
}

export function shelfOn(storage: () => Pick<Storage, "getItem" | "setItem">): Shelf {
  return {
    read(key) {
      try {
        return storage().getItem(key) ?? undefined;
      } catch {
        return undefined;
      }
    },
    write(key, value) {
      try {
        storage().setItem(key, value);
        return true;
      } catch {
        return false;
      }
    },
  };
}

export const localShelf = shelfOn(() => localStorage);

export interface Shelves {
  /** For all the tabs. */
  shared: Shelf;
  /** For this tab alone. It outlasts a reload. */
  tab: Shelf;
}

export const browserShelves: Shelves = { shared: localShelf, tab: shelfOn(() => sessionStorage) };
