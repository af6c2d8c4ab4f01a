#include "ui/history/mounthistory.h"

#include "ui/history/forkoffer.h"
#include "ui/history/importview.h"

namespace cere::ui {

void mountHistory(Extensions& extensions, BrokerLink& link, const ProviderStore& providers,
                  ChatSession& chat) {
    const auto makeImportView = [&](QObject* owner) {
        auto* view = new ImportView{link, providers, owner};
        QObject::connect(
            view, &ImportView::conversationReady, &chat, [&chat](const QString& id) { chat.open(id); },
            Qt::QueuedConnection);
        return view;
    };
    extensions.addPage({.id = u"import"_s,
                        .title = ImportView::tr("Import"),
                        .icon = u"download"_s,
                        .part = {u"Cere/History/ImportPage"_s, makeImportView}});
    extensions.addContextCard({u"Cere/History/ForkCard"_s,
                               [&](QObject* owner) { return new ForkOffer{link, providers, chat, owner}; }});
}

} // namespace cere::ui
