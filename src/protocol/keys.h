#pragma once

#include "protocol/rpc/declarations.h"

/// No method gives a key back.
namespace cere::protocol {

struct KeyRef {
    QString provider;
};
BOOST_DESCRIBE_STRUCT(KeyRef, (), (provider))

struct SetKeyParams {
    QString provider;
    json::Text<0, 8192> key; ///< As it was pasted: quotes, `Bearer` or `NAME=` may be around it.
};
BOOST_DESCRIBE_STRUCT(SetKeyParams, (), (provider, key))

struct SavedKey {
    QString provider;
    QString origin; ///< The only scheme, host and port that the key is sent to.
};
BOOST_DESCRIBE_STRUCT(SavedKey, (), (provider, origin))

inline constexpr rpc::Method<SetKeyParams, SavedKey> setKey{
    "key.set", "Saves an API's key for its present address, and stops the turns that use an earlier key."};

inline constexpr rpc::Method<KeyRef, SavedKey> removeKey{
    "key.remove", "Deletes an API's saved key, and stops that provider's turns."};

} // namespace cere::protocol
