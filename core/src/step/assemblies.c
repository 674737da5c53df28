// An assembly is a connected set of springs, with the things that they end on. Its springs are laid
// out together, so that it can be stepped alone, or sleep.
#include "bodies/stays.h"
#include "step/simulation.h"

// Union-find, with `next_tied` as each collider's parent for now.
static int root_of_collider(jg_membership *members, int collider) {
  while (members[collider].next_tied != collider) {
    collider = members[collider].next_tied = members[members[collider].next_tied].next_tied;
  }
  return collider;
}

static void find_assemblies(jg_simulation *simulation) {
  const jg_contacts *contacts = &simulation->contacts;
  const jg_springs *springs = &simulation->springs;
  jg_schedule *schedule = &simulation->schedule;
  jg_membership *members = schedule->members;
  for (int c = 1; c < contacts->collider_count; c++) members[c].next_tied = c;
  for (int s = 0; s < springs->count; s++) {
    const jg_spring *spring = &springs->list[s];
    if (spring->owner != JG_OF_USER || !is_whole(spring)) continue;
    int a = root_of_collider(members, contacts->collider_of[spring->a]);
    int b = root_of_collider(members, contacts->collider_of[spring->b]);
    members[a > b ? a : b].next_tied = a > b ? b : a;
  }
  // Each root comes before the rest of its assembly.
  schedule->assembly_count = 0;
  for (int c = 1; c < contacts->collider_count; c++) {
    const jg_collider *it = &contacts->colliders[c];
    int root = root_of_collider(members, c);
    bool has_springs = it->count > 0 && (!it->loose || springs->degree[it->first] > 0);
    if (has_springs && root == c && schedule->assembly_count < JG_MOST_ASSEMBLIES) {
      schedule->assemblies[schedule->assembly_count++] = (jg_assembly){0};
    }
    members[c].assembly = !has_springs ? 0
                          : root == c  ? schedule->assembly_count
                                       : members[root].assembly;
  }
  for (int c = contacts->collider_count - 1; c > 0; c--) {
    members[c].next_tied = 0;
    if (!members[c].assembly) continue;
    const jg_collider *it = &contacts->colliders[c];
    jg_assembly *assembly = &schedule->assemblies[members[c].assembly - 1];
    members[c].next_tied = assembly->first_collider;
    assembly->first_collider = c;
    assembly->constrained |= !it->loose || it->anchored;
    assembly->substeps =
        (int)greater(assembly->substeps, jg_substeps_needed(simulation, it->first, it->count));
  }
}

static jg_assembly *assembly_of(const jg_simulation *simulation, const jg_spring *spring) {
  return &simulation->schedule.assemblies
              [simulation->schedule.members[simulation->contacts.collider_of[spring->a]].assembly -
               1];
}

// A counting sort by set, which keeps the order within each. Meanwhile a set's `first` and `end`
// count springs.
static void batch_springs(jg_simulation *simulation) {
  jg_springs *springs = &simulation->springs;
  int *order = springs->sorting.order, *unsorted = springs->sorting.by_low_end;
  int count = jg_unbatch_springs(springs, &simulation->particles), next = 0;
  if (count == 0) return;
  jg_assembly *assemblies = simulation->schedule.assemblies,
              *last = assemblies + simulation->schedule.assembly_count;
  for (int k = 0; k < count; k++) {
    const jg_spring *spring = &springs->list[unsorted[k] = order[k]];
    assembly_of(simulation, spring)->sets[spring->method].end++;
  }
  for (jg_assembly *it = assemblies; it < last; it++) {
    for (jg_spring_set *set = it->sets; set < it->sets + JG_BATCHED_METHODS; set++) {
      set->first = next;
      next += set->end;
      set->end = set->first;
    }
  }
  for (int k = 0; k < count; k++) {
    const jg_spring *spring = &springs->list[unsorted[k]];
    order[assembly_of(simulation, spring)->sets[spring->method].end++] = unsorted[k];
  }
  for (jg_assembly *it = assemblies; it < last; it++) {
    for (jg_spring_set *set = it->sets; set < it->sets + JG_BATCHED_METHODS; set++) {
      *set = jg_batch_springs(springs, &simulation->particles, set->first, set->end,
                              simulation->options.solver, simulation->options.dt / it->substeps);
    }
  }
}

// Only particles that nothing projects can take half their step ahead of the forces.
static void choose_leads(jg_simulation *simulation) {
  const jg_schedule *schedule = &simulation->schedule;
  const jg_springs *springs = &simulation->springs;
  for (int s = 0; s < springs->count; s++) {
    const jg_spring *spring = &springs->list[s];
    if (spring->owner == JG_OF_USER && is_whole(spring) && spring->method != JG_AS_FORCE)
      assembly_of(simulation, spring)->constrained = true;
  }
  for (int c = 1; c < simulation->contacts.collider_count; c++) {
    const jg_collider *it = &simulation->contacts.colliders[c];
    int assembly = schedule->members[c].assembly;
    bool leads = jg_solver_traits[simulation->options.solver].keeps_energy && !it->anchored &&
                 !(assembly && schedule->assemblies[assembly - 1].constrained);
    for (int i = it->first; i < it->first + it->count; i++)
      simulation->solver.lead[i] = leads ? 0.5F : 0;
  }
}

void jg_assemble(jg_simulation *simulation) {
  jg_schedule *schedule = &simulation->schedule;
  schedule->stiffest = jg_choose_springs(simulation, &simulation->chains);
  find_assemblies(simulation);
  batch_springs(simulation);
  choose_leads(simulation);
  for (int m = 0; m < simulation->bodies.count; m++) {
    jg_mesh *mesh = &simulation->bodies.meshes[m];
    mesh->stays = has_stays(mesh) ? jg_lay_stays(mesh, &simulation->springs) : (jg_spring_set){0};
    mesh->retuned = false;
  }
  schedule->most_needed = 0;
  for (int k = 0; k < schedule->assembly_count; k++) {
    schedule->most_needed = (int)greater(schedule->most_needed, schedule->assemblies[k].substeps);
  }
  simulation->contacts.regrouped = true;
}
