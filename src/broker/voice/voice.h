#pragma once

#include "base/async.h"

namespace cere {

class Conversations;
class Keys;
class Settings;
class Transcripts;
namespace rpc {
class Server;
}

/// Speech and push to talk. It follows the transcripts' events, and no turn knows of it or waits for it.
class Voice {
public:
    Voice(Settings& settings, Keys& keys, const Conversations& conversations, const Transcripts& transcripts);
    ~Voice();

    /// Besides temporary ones, these conversations are never read out by a cloud engine unasked.
    void keepLocalIf(std::function<bool(const QString& conversation)> test);
    void serve(rpc::Server& server);
    /// Gives whether all of its processes are known to have ended.
    Task<bool> shutDown();

private:
    struct Parts;
    std::unique_ptr<Parts> m_parts;
};

} // namespace cere
