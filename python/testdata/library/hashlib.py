import hashlib

for name in "md5 sha1 sha224 sha256 sha384 sha512 sha3_256 sha3_512".split():
    digest = getattr(hashlib, name)(b"one")
    twin = digest.copy()
    digest.update(bytearray(b"long" * 1000))
    print(digest.name, digest.digest_size, digest.block_size, digest.hexdigest(), twin.digest() == hashlib.new(name, b"one").digest())
print(hashlib.pbkdf2_hmac("sha256", b"password", b"salt", 50).hex(), hashlib.pbkdf2_hmac("sha1", b"", b"salt", 3, dklen=45).hex())
hashlib.sha256("text")
