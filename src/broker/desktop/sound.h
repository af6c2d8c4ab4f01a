#pragma once

#include "base/async.h"
#include "protocol/desk.h"

/// The output's volume, through WirePlumber, and media players, through MPRIS.
namespace cere::desktop {

Task<Result<protocol::Volume>> volume();
Task<Result<protocol::Volume>> setVolume(protocol::VolumeParams params);

/// Spotify comes first, then whichever is playing, then one that is paused.
Task<Result<QList<protocol::Player>>> players();
/// The player that a press is meant for, if it can do that now.
Task<Result<protocol::Player>> targetOf(protocol::MediaParams params);
/// If `player` has closed by now, no other gets the press.
Task<Result<void>> press(protocol::Player player, protocol::MediaAction action);

} // namespace cere::desktop
