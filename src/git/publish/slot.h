/* Slots: how a file in the work tree is replaced without anything being overwritten.
 *
 * A step's new file waits in its slot, and then the two change places in one atomic call. An
 * added file has an empty place in the work tree, and a deleted one an empty slot. Readers see
 * whole files, what was displaced can be inspected, and swapping again undoes the step. */
#pragma once

#include "git/publish/intent.h"

/* Puts the step's new file in its slot, with the permissions of the file that it replaces. */
MUST_USE bool slot_fill(const struct intent *intent, const struct publish_step *step,
                        struct error *err);

/* Fails with the code ENOENT or EEXIST when the user has just removed or created the file. */
MUST_USE bool slot_swap_in(const struct intent *intent, const struct publish_step *step,
                           struct error *err);

/* True when the step has been swapped in, and not out again. */
bool slot_is_swapped(const struct intent *intent, const struct publish_step *step);

/* True when the slot holds the checkpoint's file, and no program still has it open to write. */
bool slot_holds_checkpoint(const struct intent *intent, const struct publish_step *step);

/* True when the slot holds a file that is neither the step's old one nor its new one. */
bool slot_holds_a_save(const struct intent *intent, const struct publish_step *step);

/* Puts back what was displaced. Text that the user has appended since moves over to it; after any
 * other edit the file is left alone. */
MUST_USE bool slot_swap_out(const struct intent *intent, const struct publish_step *step,
                            struct error *err);

/* Completes or takes back a swap that took several calls, where the system has no atomic one. */
MUST_USE bool slot_repair(const struct intent *intent, const struct publish_step *step,
                          struct error *err);

/* Moves a save that is still in the slot to FILE.groom-saved, and removes emptied folders. */
MUST_USE bool slot_retire(const struct intent *intent, const struct publish_step *step,
                          struct error *err);
