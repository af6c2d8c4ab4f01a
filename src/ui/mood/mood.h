#pragma once

#include <boost/describe.hpp>

namespace cere::ui {

/// Each is also the name of an expression of the rig.
BOOST_DEFINE_ENUM_CLASS(Mood, Neutral, Curious, Thinking, Happy, Cheeky, Skeptical, Tender, Concerned,
                        Surprised, Focused, Sleepy)

} // namespace cere::ui
