// A contact is no stiffer than its lighter side can follow in one substep. So a heavy disc on a
// light one needs short substeps, and asks for them.
#include "contacts/contacts.h"
#include "contacts/law.h"

static const double SINKING = 0.025; // of the lighter disc's radius, under the heavier one's weight

double jg_contact_rate(const jg_particles *particles, double gravity) {
  double heaviest = 0, weakest = INFINITY;
  for (int i = 0; i < particles->count; i++) {
    if (particles->radius[i] == 0 || is_pinned(particles, i)) continue;
    heaviest = greater(heaviest, particles->mass[i]);
    weakest = lesser(weakest, (double)particles->mass[i] * particles->radius[i]);
  }
  // M g = m ω² · sinking
  double omega = sqrt(heaviest * fabs(gravity) / (SINKING * weakest));
  return omega / (2 * JG_PI * JG_CONTACT_HERTZ_PER_RATE);
}
