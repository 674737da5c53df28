// Turns elapsed time, which comes in frames of any length, into ticks of one length.
#ifndef JG_ACCUMULATOR_H
#define JG_ACCUMULATOR_H

// Banks `elapsed` seconds, and takes out as many ticks of `dt` as the bank pays for.
int jg_ticks_due(double *banked, double elapsed, double dt);

#endif
