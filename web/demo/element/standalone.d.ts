/** The path from a built script to the standalone one. */
declare const STANDALONE_SCRIPT: string;
