#include "collision/manifold.h"

#include "base/assertion.h"

#include <string.h>

// Closes the gaps in the pool. A contact is live if it is within its pair's list.
static void pack(jg_contacts *contacts) {
  int kept = 0;
  for (int k = 0; k < contacts->count;) {
    int pair = contacts->list[k].pair;
    jg_manifold *manifold = &contacts->pairs[pair].edges;
    if (is_of_discs(contacts, pair) || manifold->first != k || manifold->count == 0) {
      k++;
      continue;
    }
    memmove(contacts->list + kept, contacts->list + k,
            (size_t)manifold->count * sizeof *contacts->list);
    manifold->first = kept;
    kept += manifold->count;
    k += manifold->count;
  }
  contacts->count = kept;
}

// Where the index of a point's first contact is kept while it is listed, plus 1.
static int *first_of(const jg_listing *listing, int end, int point) {
  jg_contacts *contacts = listing->step->contacts;
  const jg_collider *it = listing->ends[end];
  if (point < it->vertex_count) return &vertices_of(contacts, it)[point].first_contact;
  return &contacts->first_contact[it->first + point - it->vertex_count];
}

static jg_contact *append(const jg_listing *listing, jg_contact contact) {
  jg_contacts *contacts = listing->step->contacts;
  JG_ASSERT(contacts->list);
  jg_contact *list = contacts->list + listing->first;
  int index = contacts->count++ - listing->first,
      *first = first_of(listing, contact.end, contact.point);
  contact.next = *first ? list[*first - 1].next : index;
  if (*first) list[*first - 1].next = index;
  if (!*first) *first = index + 1;
  list[index] = contact;
  return &list[index];
}

jg_listing jg_begin_listing(jg_contact_step *step, int pair) {
  jg_contacts *contacts = step->contacts;
  jg_listing listing = {
      step, pair, {collider_at(contacts, pair, 0), collider_at(contacts, pair, 1)}};
  if (2 * contacts->count > contacts->room.all + contacts->live) pack(contacts);
  int room = listing.ends[0]->fixed || listing.ends[1]->fixed ? contacts->room.all
                                                              : contacts->room.yielding;
  // Half the pool is spare, so there is always room to copy what is live.
  int spare = room / 2 - contacts->live + contacts->pairs[pair].edges.count;
  if (contacts->count + contacts->pairs[pair].edges.count > contacts->room.all) pack(contacts);
  listing.first = contacts->count;
  listing.limit = (int)lesser(contacts->count + spare, contacts->room.all);
  EACH_CONTACT (contact, contacts, pair) {
    contact->due = -1;
    contact->examined = 0;
    if (contact->constraint || contact->active || contact->pressed) append(&listing, *contact);
  }
  return listing;
}

jg_contact *jg_contact_of_point(const jg_listing *listing, int end, int point) {
  int first = *first_of(listing, end, point);
  return first ? &listing->step->contacts->list[listing->first + first - 1] : NULL;
}

jg_contact *jg_list_contact(const jg_listing *listing, int end, int point, int edge) {
  jg_contacts *contacts = listing->step->contacts;
  jg_contact *first = jg_contact_of_point(listing, end, point);
  for (jg_contact *it = first; it;) {
    if (it->edge == edge) return it;
    it = &contacts->list[listing->first + it->next];
    if (it == first) break;
  }
  if (contacts->count < listing->limit) {
    return append(listing,
                  (jg_contact){listing->pair, point, edge, .due = -1, .end = (uint8_t)end});
  }
  contacts->crowded = true;
  return NULL;
}

void jg_end_listing(const jg_listing *listing) {
  jg_contacts *contacts = listing->step->contacts;
  jg_manifold *manifold = &contacts->pairs[listing->pair].edges;
  jg_contact *list = contacts->list + listing->first;
  int count = contacts->count - listing->first;
  for (int k = 0; k < count; k++) *first_of(listing, list[k].end, list[k].point) = 0;
  if (count <= manifold->count) {
    memcpy(contacts->list + manifold->first, list, (size_t)count * sizeof *list);
    contacts->count = listing->first;
  } else {
    manifold->first = listing->first;
  }
  contacts->live += count - manifold->count;
  manifold->count = count;
}

void jg_forget_contacts(jg_contacts *contacts, int pair) {
  contacts->live -= contacts->pairs[pair].edges.count;
  contacts->pairs[pair].edges = (jg_manifold){.listed_until = -1, .fresh = true, .placed = true};
}
