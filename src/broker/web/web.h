#pragma once

#include "base/async.h"
#include "protocol/web.h"

namespace cere {

class Settings;
namespace rpc {
class Server;
}

/// Searching and reading, as the settings allow them. Switching them off ends what is under way.
class Web : public QObject {
public:
    explicit Web(const Settings& settings);

    bool isEnabled() const;
    Task<Result<protocol::WebSearch>> search(QString query, std::stop_token stop = {});
    Task<Result<protocol::WebPage>> read(QString address, std::stop_token stop = {});

private:
    template <class T>
    Task<Result<T>> whileEnabled(std::stop_token stop, std::function<Task<Result<T>>(std::stop_token)> work);

    const Settings& m_settings;
    std::stop_source m_switchedOff;
};

void serve(rpc::Server& server, Web& web);

} // namespace cere
