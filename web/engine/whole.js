// The methods that only the whole engine has. calls.js finds them among the host's `extras`.
export * from './joints.js';
export * from './liquids.js';
export * from './queries.js';
export * from './save.js';
export * from './solids.js';
export * from './tears.js';
