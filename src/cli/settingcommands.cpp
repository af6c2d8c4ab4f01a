#include "cli/command.h"
#include "cli/console.h"
#include "protocol/providers.h"
#include "protocol/settings.h"

namespace cere::cli {
namespace {

QString bareValue(const QJsonValue& value) {
    return value.isString() ? value.toString() : QString::fromUtf8(json::serialise(value));
}

Outcome listSettings(Invocation* invocation) {
    const auto settings = co_await invocation->call(protocol::listSettings);
    if (!settings)
        co_return fail(settings.error());
    QList<QStringList> rows;
    for (const auto& setting : *settings)
        rows.append({setting.key, bareValue(setting.value), u"%1: %2"_s.arg(setting.section, setting.label)});
    if (invocation->wantsJson())
        console::printJson(json::write(*settings));
    else
        console::printTable(rows);
    co_return {};
}

Outcome configure(Invocation* invocation) {
    const auto action = invocation->word(0).toLower();
    const auto key = invocation->word(1);
    const auto words = invocation->words().size();
    if (action == "list"_L1 && words == 1)
        co_return co_await listSettings(invocation);

    Result<protocol::SettingInfo> setting = fail(
        ErrorCode::InvalidParams, u"Use `cere config list`, `get KEY`, `set KEY VALUE` or `reset KEY`."_s);
    if (action == "get"_L1 && words == 2)
        setting = co_await invocation->call(protocol::getSetting, {.key = key});
    else if (action == "reset"_L1 && words == 2)
        setting = co_await invocation->call(protocol::resetSetting, {.key = key});
    else if (action == "set"_L1 && words == 3)
        setting = co_await invocation->call(protocol::setSetting, {.key = key, .value = invocation->word(2)});
    if (!setting)
        co_return fail(setting.error());
    if (invocation->wantsJson())
        console::printJson(setting->value);
    else if (action == "get"_L1)
        console::printLine(bareValue(setting->value));
    co_return {};
}

void printProvider(const protocol::ProviderInfo& provider) {
    const auto& status = provider.status;
    console::printLine(
        u"%1: %2 %3 (%4)"_s.arg(provider.id, provider.name, status.version, json::nameOf(status.readiness))
            .simplified());
    for (const auto& line : {status.location, status.account, status.problem}) {
        if (!line.isEmpty())
            console::printLine(u"  "_s + line);
    }
    QList<QStringList> rows;
    for (const auto& model : status.models)
        rows.append({(model.id == status.defaultModel ? u"  * "_s : u"    "_s) + model.id,
                     model.cloud ? u"Cloud"_s : model.efforts.join(u' ')});
    console::printTable(rows);
}

Outcome listProviders(Invocation* invocation) {
    const auto only = invocation->words().isEmpty() ? std::nullopt : std::optional{invocation->word(0)};
    const auto providers = co_await invocation->call(protocol::checkProviders, {.provider = only});
    if (!providers)
        co_return fail(providers.error());
    if (invocation->wantsJson())
        console::printJson(json::write(*providers));
    else
        std::ranges::for_each(*providers, printProvider);
    co_return {};
}

} // namespace

QList<Command> settingCommands() {
    return {
        {.name = u"providers"_s,
         .arguments = u"[NAME]"_s,
         .summary = u"Check providers, and list their models and efforts."_s,
         .details = u"A star marks the default model. No model is called."_s,
         .maxWords = 1,
         .run = listProviders},
        {.name = u"config"_s,
         .arguments = u"ACTION [KEY [VALUE]]"_s,
         .summary = u"List, get, set or reset settings."_s,
         .details =
             u"\n  cere config list\n  cere config get KEY\n  cere config set KEY VALUE\n  cere config reset KEY"_s,
         .minWords = 1,
         .maxWords = 3,
         .run = configure}};
}

} // namespace cere::cli
