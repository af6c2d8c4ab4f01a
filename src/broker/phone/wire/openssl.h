#pragma once

#include <openssl/bio.h>
#include <openssl/ec.h>
#include <openssl/evp.h>
#include <openssl/x509.h>

#include <memory>

/// Owners for OpenSSL's objects.
namespace cere::phone::openssl {

template <class T, auto Free>
using Owner = std::unique_ptr<T, std::integral_constant<decltype(Free), Free>>;

using Bio = Owner<BIO, BIO_free>;
using Certificate = Owner<X509, X509_free>;
using Digest = Owner<EVP_MD_CTX, EVP_MD_CTX_free>;
using Extension = Owner<X509_EXTENSION, X509_EXTENSION_free>;
using Key = Owner<EVP_PKEY, EVP_PKEY_free>;
using Signature = Owner<ECDSA_SIG, ECDSA_SIG_free>;

} // namespace cere::phone::openssl
