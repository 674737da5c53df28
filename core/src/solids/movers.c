#include "solids/movers.h"

#include "base/elementary.h"
#include "collision/broad_phase.h"
#include "collision/surfaces.h"
#include "contacts/motion.h"

// Slower than this (m/s, rad/s) is rest; left alone, a decaying speed ends as a subnormal float.
static const double LEAST_SPEED = 1e-18;

void jg_rest_rows(const jg_contacts *contacts, int slot, const jg_solid *solid) {
  jg_row *rows = rows_of_solid(contacts, slot);
  rows[0] = (jg_row){{0}};
  rows[1] = (jg_row){{[JG_COS] = (float)solid->turn.x, [JG_SIN] = (float)solid->turn.y}};
}

static double gravity_on(const jg_solid *solid, const jg_world_def *options) {
  return solid->def.pinned ? 0 : options->gravity * given_scale(solid->def.gravity_scale);
}

// Half the drag acts before a substep, and half after.
void jg_begin_movers(jg_solid_step *step) {
  const jg_contact_step *of = step->contacts;
  double h = of->h, kept = of->options->damping > 0 ? jg_exp(-of->options->damping * h / 2) : 1;
  EACH_MOVER (slot, step) {
    jg_solid *solid = &of->solids->list[slot];
    // What pulls on an anchor gives a whole first kick, so gravity must too.
    solid->flies &= !solid->first_anchor;
    jg_mover *mover = &step->state->movers[slot];
    double fall = gravity_on(solid, of->options) * h * h, half = solid->def.pinned ? 1 : kept;
    jg_row *rows = rows_of_solid(of->contacts, slot);
    jg_rest_rows(of->contacts, slot, solid);
    rows[0].part[JG_STEP_X] = mover->free[0] = (float)(solid->velocity.x * h * half);
    rows[0].part[JG_STEP_Y] = mover->free[1] =
        (float)(solid->velocity.y * h * half - (solid->flies ? fall / 2 : fall));
    rows[1].part[JG_TURN] = mover->free[2] = (float)(solid->spin * h * half);
    mover->turn = solid->turn;
    mover->fall = (float)fall;
    mover->kept = (float)(half * half);
    mover->shift[0] = mover->shift[1] = mover->turned = mover->strayed = 0;
    mover->reach = (float)solid->shape->reach;
    mover->colours = 0;
    mover->wet = false;
  }
}

void jg_nudge_solid(const jg_solid_step *step, int slot, jg_vec by, double turn) {
  jg_row *rows = rows_of_solid(step->contacts->contacts, slot);
  float *steps[] = {&rows[0].part[JG_STEP_X], &rows[0].part[JG_STEP_Y], &rows[1].part[JG_TURN]};
  const float more[] = {(float)by.x, (float)by.y, (float)turn};
  for (int k = 0; k < 3; k++) {
    *steps[k] += more[k];
    step->state->movers[slot].free[k] += more[k];
  }
}

void jg_strike_solid(const jg_solid_step *step, int slot, jg_vec impulse, jg_vec arm) {
  const jg_solid *solid = &step->contacts->solids->list[slot];
  jg_nudge_solid(step, slot, vec_scale(impulse, solid->inverse_mass),
                 vec_cross(arm, impulse) * solid->inverse_inertia);
}

// ---- Boxes ----

// `beyond` is how far it has gone past each side.
JG_COLD static void widen_box(jg_solid_step *step, int collider, const float *beyond, float way) {
  jg_contact_step *of = step->contacts;
  jg_collider *it = &of->contacts->colliders[collider];
  jg_box box = of->contacts->hash.proxies[collider].box;
  double *sides[] = {&box.xmin, &box.ymin, &box.xmax, &box.ymax};
  for (int k = 0; k < 4; k++) {
    if (!(beyond[k] > 0)) continue;
    float more = beyond[k] + 0.25F * it->size + way * (float)(of->substeps - of->substep);
    it->leeway[k] += more;
    *sides[k] += k < 2 ? -more : more;
  }
  jg_admit_pairs(of, jg_refit(of->contacts, of->options, collider, box));
}

void jg_track_movers(jg_solid_step *step, int64_t since) {
  const jg_contacts *contacts = step->contacts->contacts;
  float longest = 0;
  for (int k = 0; k < step->solid_count; k++) {
    jg_collider *it = &contacts->colliders[step->colliders[k]];
    if (it->jolted < since) continue;
    const jg_mover *mover = &step->state->movers[it->first];
    const jg_row *rows = rows_of_solid(contacts, it->first);
    const float *centre = rows[0].part, *rotor = rows[1].part;
    float turn = fabsf(rotor[JG_TURN]) + fabsf(rotor[JG_TURNED_OUT]);
    it->step_x = centre[JG_STEP_X];
    it->step_y = centre[JG_STEP_Y];
    it->spread = turn * mover->reach + mover->strayed;
    float way = fabsf(it->step_x) + fabsf(it->step_y) + it->spread;
    longest = way > longest ? way : longest;

    float x = centre[JG_FROM_X] + it->step_x, y = centre[JG_FROM_Y] + it->step_y;
    float swung = (fabsf(mover->turned) + turn) * mover->swing;
    const float beyond[] = {swung - x - it->leeway[0], swung - y - it->leeway[1],
                            swung + x - it->leeway[2], swung + y - it->leeway[3]};
    if (JG_RARELY((beyond[0] > 0) | (beyond[1] > 0) | (beyond[2] > 0) | (beyond[3] > 0)))
      widen_box(step, step->colliders[k], beyond, way);
  }
  step->longest = longest;
}

// ---- From substep to substep ----

// The next step is the last one, with gravity and drag, and with the same push again.
JG_INLINE void carry_on(jg_mover *mover, int k, float *step, float fall) {
  float pushed = *step - mover->free[k];
  mover->last[k] = *step;
  mover->free[k] = *step * mover->kept - fall;
  *step = mover->free[k] + pushed;
}

void jg_advance_movers(const jg_solid_step *step) {
  const jg_contacts *contacts = step->contacts->contacts;
  for (int k = 0; k < step->solid_count; k++) {
    jg_collider *it = &contacts->colliders[step->colliders[k]];
    jg_mover *mover = &step->state->movers[it->first];
    jg_row *rows = rows_of_solid(contacts, it->first);
    float *centre = rows[0].part, *rotor = rows[1].part;
    float turn = rotor[JG_TURN] + rotor[JG_TURNED_OUT];
    float x = centre[JG_FROM_X] + centre[JG_STEP_X], y = centre[JG_FROM_Y] + centre[JG_STEP_Y];
    mover->strayed =
        fabsf(x - mover->shift[0] - it->step_x) + fabsf(y - mover->shift[1] - it->step_y);
    centre[JG_FROM_X] = mover->shift[0] = x;
    centre[JG_FROM_Y] = mover->shift[1] = y;
    mover->turned += turn;
    mover->turn = turned_by(mover->turn, turn);
    rotor[JG_COS] = (float)mover->turn.x;
    rotor[JG_SIN] = (float)mover->turn.y;
    rotor[JG_TURNED_OUT] = 0;
    carry_on(mover, 0, &centre[JG_STEP_X], 0);
    carry_on(mover, 1, &centre[JG_STEP_Y], mover->fall);
    carry_on(mover, 2, &rotor[JG_TURN], 0);
  }
}

bool jg_are_movers_sane(const jg_solid_step *step, double speed_limit) {
  EACH_MOVER (slot, step) {
    const jg_mover *mover = &step->state->movers[slot];
    jg_vec place = vec_add(step->contacts->solids->list[slot].centre, load_pair(mover->shift));
    // Written so that NaN fails.
    if (!(fabsf(mover->last[0]) + fabsf(mover->last[1]) <= 2 * speed_limit * step->contacts->h &&
          fabs(place.x) + fabs(place.y) + fabsf(mover->turned) <= 1000 * JG_MAX_MAGNITUDE))
      return false;
  }
  return true;
}

static double unless_tiny(double speed) { return fabs(speed) < LEAST_SPEED ? 0 : speed; }

void jg_commit_mover(const jg_solid_step *step, int slot) {
  const jg_contact_step *of = step->contacts;
  jg_solid *solid = &of->solids->list[slot];
  jg_mover *mover = &step->state->movers[slot];
  const float *pushed = rows_of_solid(of->contacts, slot)->part;
  double per_step = sqrt((double)mover->kept) / of->h;
  solid->flies = pushed[JG_STEP_X] == mover->free[0] && pushed[JG_STEP_Y] == mover->free[1] &&
                 !solid->first_anchor && !solid->joint_count && !mover->wet;
  solid->lag = solid->flies || solid->first_anchor ? 0 : of->h / 2;
  jg_vec velocity = {
      unless_tiny(mover->last[0] * per_step),
      unless_tiny((mover->last[1] - (solid->flies ? mover->fall / 2.0 : 0)) * per_step)};
  solid->travel = (jg_pose){mover->shift[0], mover->shift[1], mover->turned};
  if (solid->def.pinned) { // so that it keeps to its velocity exactly
    double dt = of->options->dt;
    solid->travel = (jg_pose){solid->velocity.x * dt, solid->velocity.y * dt, solid->spin * dt};
    velocity = solid->velocity;
  } else {
    solid->spin = unless_tiny(mover->last[2] * per_step);
  }
  solid->gained = vec_sub(velocity, solid->velocity);
  solid->velocity = velocity;
  solid->centre = vec_add(solid->centre, vec(solid->travel.x, solid->travel.y));
  mover->shift[0] = mover->shift[1] = 0;
  solid->angle += solid->travel.angle;
  if (solid->travel.angle != 0) solid->turn = vec_unit(turned_by(solid->turn, solid->travel.angle));
}
