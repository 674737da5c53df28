// What a build leaves out.
#ifndef JG_BUILD_H
#define JG_BUILD_H

// No solid, joint or liquid is ever linked to the small wasm build (web/engine/wasm.mk). Each test
// for one begins with one of these, so that the compiler drops what follows.
#ifdef JG_SMALL
#define JG_WITH_SOLIDS 0
#define JG_WITH_LIQUIDS 0
#else
#define JG_WITH_SOLIDS 1
#define JG_WITH_LIQUIDS 1
#endif

#endif
