baseurl: /blog
