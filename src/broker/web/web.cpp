#include "broker/web/web.h"

#include "broker/settings/settings.h"
#include "broker/web/engines.h"
#include "broker/web/reader.h"
#include "protocol/rpc/server.h"

namespace cere {

Web::Web(const Settings& settings) : m_settings(settings) {
    connect(&settings, &Settings::changed, this, [this] {
        if (!isEnabled())
            std::exchange(m_switchedOff, {}).request_stop();
    });
}

bool Web::isEnabled() const {
    return m_settings.get(settings::webEnabled);
}

template <class T>
Task<Result<T>> Web::whileEnabled(std::stop_token stop,
                                  std::function<Task<Result<T>>(std::stop_token)> work) {
    if (!isEnabled()) {
        co_return fail(ErrorCode::Forbidden,
                       u"Web search is off. Turn it on in Settings, under Knowledge, or with "
                       "`cere config set web.enabled true`."_s);
    }
    std::stop_source either;
    const auto passOn = [&either] { either.request_stop(); };
    const std::stop_callback onStop{stop, passOn};
    const std::stop_callback onSwitchedOff{m_switchedOff.get_token(), passOn};
    co_return co_await work(either.get_token());
}

Task<Result<protocol::WebSearch>> Web::search(QString query, std::stop_token stop) {
    const auto engine = settings::webEngineNamed(m_settings.get(settings::webEngine));
    return whileEnabled<protocol::WebSearch>(
        stop, std::bind_front(web::search, query, engine.value_or(settings::WebEngine::Automatic),
                              QUrl{m_settings.get(settings::webSearxngUrl)}));
}

Task<Result<protocol::WebPage>> Web::read(QString address, std::stop_token stop) {
    return whileEnabled<protocol::WebPage>(
        stop, std::bind_front(web::readPage, address, m_settings.get(settings::webLocalSites)));
}

void serve(rpc::Server& server, Web& web) {
    server.add(protocol::searchWeb,
               [&web](const protocol::WebQuery& params) { return web.search(params.query.value); });
    server.add(protocol::readWeb,
               [&web](const protocol::WebAddress& params) { return web.read(params.url.value); });
}

} // namespace cere
