// Where an import leads, as Python's own search would have it.
import { unique } from "../../../base/collections.js";
import type { FileFacts } from "../facts/file.js";
import { folderOf, foldersAbove, isTestPath, isUnder, joinPath } from "../files/paths.js";
import type { ModuleSystem } from "../parse/language.js";

/** The public names in `sys.stdlib_module_names` of Python 3.11. */
const STANDARD_LIBRARY = new Set(
  `
  abc aifc antigravity argparse array ast asynchat asyncio asyncore atexit audioop base64 bdb binascii bisect
  builtins bz2 cProfile calendar cgi cgitb chunk cmath cmd code codecs codeop collections colorsys compileall
  concurrent configparser contextlib contextvars copy copyreg crypt csv ctypes curses dataclasses datetime dbm
  decimal difflib dis distutils doctest email encodings ensurepip enum errno faulthandler fcntl filecmp fileinput
  fnmatch fractions ftplib functools gc genericpath getopt getpass gettext glob graphlib grp gzip hashlib heapq hmac
  html http idlelib imaplib imghdr imp importlib inspect io ipaddress itertools json keyword lib2to3 linecache
  locale logging lzma mailbox mailcap marshal math mimetypes mmap modulefinder msilib msvcrt multiprocessing netrc
  nis nntplib nt ntpath nturl2path numbers opcode operator optparse os ossaudiodev pathlib pdb pickle pickletools
  pipes pkgutil platform plistlib poplib posix posixpath pprint profile pstats pty pwd py_compile pyclbr pydoc
  pydoc_data pyexpat queue quopri random re readline reprlib resource rlcompleter runpy sched secrets select
  selectors shelve shlex shutil signal site smtpd smtplib sndhdr socket socketserver spwd sqlite3 sre_compile
  sre_constants sre_parse ssl stat statistics string stringprep struct subprocess sunau symtable sys sysconfig
  syslog tabnanny tarfile telnetlib tempfile termios textwrap this threading time timeit tkinter token tokenize
  tomllib trace traceback tracemalloc tty turtle turtledemo types typing unicodedata unittest urllib uu uuid venv
  warnings wave weakref webbrowser winreg winsound wsgiref xdrlib xml xmlrpc zipapp zipfile zipimport zlib
  zoneinfo`.split(/\s+/),
);

export function pythonModules(files: FileFacts[], all: FileFacts[]): ModuleSystem {
  const keyOf = ({ path }: FileFacts): string => path.replace(/(^|\/)__init__\.pyi?$|\.pyi?$/, "");
  const real = new Set(files.map(keyOf));
  const keys = new Set(files.flatMap((file) => [keyOf(file), ...foldersAbove(file.path)]));
  const packages = new Set(files.filter(({ path }) => /(^|\/)__init__\.py$/.test(path)).map(keyOf));
  const known = (key: string): string | undefined => (keys.has(key) ? key : undefined);

  const projects = all
    .filter(({ path }) => /(^|\/)(pyproject\.toml|setup\.(py|cfg))$/.test(path))
    .map(({ path }) => folderOf(path));
  /** Folders that are on the path when their project is installed, and so may share a namespace package. */
  const installed = unique([...projects, ""].flatMap((folder) => [joinPath(folder, "src"), folder])).filter((folder) =>
    keys.has(folder),
  );
  const rootOf = (path: string): string => foldersAbove(path).find((folder) => !packages.has(folder)) ?? "";
  // A plain folder inside a package is a part of it, and no place from which others import.
  const isInPackage = (folder: string): boolean =>
    foldersAbove(folder).some((above) => above !== "" && packages.has(above));
  const roots = unique([...[...packages].map(rootOf).filter((root) => !isInPackage(root)), ...installed]);

  function search(specifier: string, path: string): string | undefined {
    if (specifier.startsWith(".")) return joinPath(folderOf(path), "../".repeat(specifier.length - 1));
    // Only a package at the top of the project can be meant in place of the standard library's module.
    if (STANDARD_LIBRARY.has(specifier))
      return installed
        .map((root) => joinPath(root, specifier))
        .find((key) => packages.has(key) && isUnder(path, folderOf(key)));
    const near = foldersAbove(path).filter((folder) => !packages.has(folder));
    const candidates = [...near, ...roots].map((root) => joinPath(root, specifier));
    // A folder with no __init__.py is a package only when nothing else has the name.
    return candidates.find((key) => real.has(key)) ?? candidates.find(known);
  }

  function child(key: string, part: string): string | undefined {
    const own = known(joinPath(key, part));
    if (own !== undefined || real.has(key)) return own;
    const root = installed.filter((folder) => isUnder(key, folder)).sort((a, b) => b.length - a.length)[0] ?? "";
    return installed.map((other) => joinPath(other, key.slice(root.length), part)).find(known);
  }

  const found = new Map<string, string | undefined>();
  return {
    keyOf,
    nameOf(file) {
      const above = foldersAbove(file.path).filter((folder) => !packages.has(folder));
      const source = above.find((folder) => /(^|\/)src$/.test(folder) && installed.includes(folder));
      const root = source ?? above.find((folder) => installed.includes(folder) || !isInPackage(folder)) ?? "";
      return keyOf(file).slice(root.length).replace(/^\//, "").replaceAll("/", ".");
    },
    find(specifier, { path }) {
      const key = `${folderOf(path)}\n${specifier}`;
      if (!found.has(key)) found.set(key, search(specifier, path));
      return found.get(key);
    },
    child,
    // pytest shares what a conftest.py defines with the tests under it.
    visible: ({ path }) =>
      foldersAbove(path)
        .map((folder) => joinPath(folder, "conftest"))
        .filter((key) => real.has(key) && isTestPath(path)),
    separator: ".",
  };
}
