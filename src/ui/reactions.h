#pragma once

#include "ui/companion/pet.h"
#include "ui/workspace/viewmodels.h"

namespace cere::ui {

/// Makes her act out what the broker and its conversations are doing, for as long as she lives.
void connectReactions(Pet& pet, const ViewModels& models);

} // namespace cere::ui
