#pragma once

#include "protocol/workflows.h"

namespace cere::workflows {

inline constexpr qint64 defaultDeadline = 300;

QList<protocol::WorkRecipe> recipes();
/// The exact message for `order`, or what is wrong with its inputs.
Result<protocol::ExactPreview> compose(const protocol::RecipeOrder& order);

} // namespace cere::workflows
